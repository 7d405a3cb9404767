package cli

import (
	"io"
	"strings"
	"testing"

	"github.com/spf13/cobra"
)

func TestSharedFlagsAllCheckTheirValues(t *testing.T) {
	t.Parallel()
	for line, want := range map[string]string{
		"--ignore limit":           "--target is required",
		"--target x --ignore typo": `unknown rule "typo"`,
	} {
		cmd := &cobra.Command{Run: func(*cobra.Command, []string) {}}
		new(output).required(cmd, "")
		new(reportFlags).flags(cmd)
		cmd.SetOut(io.Discard)
		cmd.SetErr(io.Discard)
		cmd.SetArgs(strings.Fields(line))
		if err := cmd.Execute(); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %s", line, err, want)
		}
	}
}
