package cli

import (
	"bufio"
	"flag"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/hapi/hapi/internal/op"
	"github.com/hapi/hapi/internal/testkit"
)

var record = flag.Bool("record", false, "write "+referencePage+" anew")

const referencePage = "../../../docs/reference.md"

// What many operations share is told once, in referenceHead.
var (
	sharedFlags = []string{"with", "dry-run", "diff", "force", "palette", "dither"}
	sharedKeys  = []string{"game_data", "crusades", "with", "dry_run", "plan", "force", "overwrite", "palette", "dither", "offset", "limit"}
)

const referenceHead = `# Commands and MCP tools

<!-- Generated: go test ./internal/ui/cli -run Reference -record -->

Each command is followed by its flags, and by its [tool](mcp.md) with the required arguments in bold. ` + "`hapi help COMMAND`" + `
explains the flags and has examples. These [shared ones](commands.md) are left out: %s; and for tools, %s.
`

func TestTheReferenceIsCurrent(t *testing.T) {
	page := reference()
	if *record {
		testkit.Check(os.WriteFile(referencePage, []byte(page), 0o666))
	}
	if string(testkit.Must(os.ReadFile(referencePage))) != page {
		t.Error("docs/reference.md is out of date; run this test with -record")
	}
}

func reference() string {
	root := (&app{out: bufio.NewWriter(io.Discard)}).rootCommand(nil)
	var page strings.Builder
	fmt.Fprintf(&page, referenceHead, "`--"+strings.Join(sharedFlags, " --")+"`", "`"+strings.Join(sharedKeys, " ")+"`")
	for _, group := range root.Groups() {
		fmt.Fprintf(&page, "\n## %s\n\n", strings.TrimSuffix(group.Title, ":"))
		for _, cmd := range root.Commands() {
			if cmd.GroupID == group.ID && cmd.Name() != "hpi" {
				writeCommand(&page, cmd)
			}
		}
		for _, o := range op.All {
			if info := o.About(); info.Command == "" && info.Tool != "" && string(info.Group) == group.ID {
				fmt.Fprintf(&page, "- %s: %s.\n", toolOf(o), info.Short)
			}
		}
	}
	return page.String()
}

func writeCommand(page *strings.Builder, cmd *cobra.Command) {
	path := strings.TrimPrefix(cmd.CommandPath(), "hapi ")
	var tools []string
	isOperation := false
	for _, o := range op.All {
		if command, _, _ := strings.Cut(o.About().Command, " --"); command == path {
			isOperation = true
			if o.About().Tool != "" {
				tools = append(tools, toolOf(o))
			}
		}
	}
	if isOperation || !cmd.HasSubCommands() {
		syntax := path + strings.TrimPrefix(cmd.Use, cmd.Name())
		fmt.Fprintf(page, "- **`%s`**: %s.", syntax, cmd.Short)
		var flags []string
		cmd.LocalFlags().VisitAll(func(f *pflag.Flag) {
			if !slices.Contains(sharedFlags, f.Name) && !strings.Contains(syntax, "--"+f.Name+" ") {
				flags = append(flags, "--"+f.Name)
			}
		})
		if len(flags) > 0 {
			fmt.Fprintf(page, " `%s`", strings.Join(flags, " "))
		}
		page.WriteString("\n")
		for _, tool := range tools {
			fmt.Fprintf(page, "  <br>%s\n", tool)
		}
	}
	for _, below := range cmd.Commands() {
		writeCommand(page, below)
	}
}

func toolOf(o op.Any) string {
	var keys []string
	_, isPaged := o.NewInput().(interface{ Paged() *op.Paging })
	for _, f := range o.Fields() {
		switch {
		case f.Key == "":
		case f.KeyRequired:
			keys = append(keys, "**"+f.Key+"**")
		case !slices.Contains(sharedKeys, f.Key), f.Key == "limit" && !isPaged:
			keys = append(keys, f.Key)
		}
	}
	return "`" + o.About().Tool + "`(" + strings.Join(keys, ", ") + ")"
}
