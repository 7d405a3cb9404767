package main

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/hapi/hapi/internal/testkit"
)

// starters are in the order of frontNames.
var starters = []func(*install) (do func(step string) error, stop func()){
	func(in *install) (func(string) error, func()) { return in.command, func() {} },
	startMCP,
	startStudio,
}

func (in *install) process(args ...string) *exec.Cmd {
	cmd := exec.Command(in.hapi, args...)
	settings := filepath.Join(in.dir, "settings")
	cmd.Dir = in.dir
	cmd.Env = append(os.Environ(), "HAPI_CONTEXT=", "HOME="+settings, "XDG_CONFIG_HOME="+settings, "XDG_CACHE_HOME="+settings, "AppData="+settings)
	return cmd
}

// command accepts the exit code 1 from one that has printed results, as those of a check are.
func (in *install) command(line string) error {
	cmd := in.process(append(strings.Fields(line), "-C", "game")...)
	var stderr bytes.Buffer
	cmd.Stderr = &stderr
	stdout, err := cmd.Output()
	if err != nil && (cmd.ProcessState.ExitCode() != 1 || len(stdout) == 0) {
		return fmt.Errorf("%w: %s", err, &stderr)
	}
	return nil
}

func startMCP(in *install) (do func(string) error, stop func()) {
	ctx := context.Background()
	server := &mcp.CommandTransport{Command: in.process("mcp", "--game-data", "game", "--game-data", "demo", "--mount", ".")}
	session := testkit.Must(mcp.NewClient(&mcp.Implementation{Name: "sweep"}, nil).Connect(ctx, server, nil))
	do = func(step string) error {
		tool, arguments, _ := strings.Cut(step, " ")
		result, err := session.CallTool(ctx, &mcp.CallToolParams{Name: tool, Arguments: json.RawMessage(arguments)})
		if err == nil && result.IsError {
			return fmt.Errorf("%s", testkit.Must(json.Marshal(result.Content)))
		}
		return err
	}
	return do, func() { testkit.Check(session.Close()) }
}

func startStudio(in *install) (do func(string) error, stop func()) {
	server := in.process("studio", "game", "--no-open", "--workspace", "workspace")
	stdout := testkit.Must(server.StdoutPipe())
	testkit.Check(server.Start())
	address := strings.TrimSpace(testkit.Must(bufio.NewReader(stdout).ReadString('\n')))
	do = func(page string) error {
		response, err := http.Get(address + page)
		if err != nil {
			return err
		}
		defer response.Body.Close()
		if response.StatusCode != http.StatusOK {
			return fmt.Errorf("%s gives %s", page, response.Status)
		}
		_, err = io.Copy(io.Discard, response.Body)
		return err
	}
	return do, func() {
		testkit.Check(server.Process.Kill())
		_ = server.Wait() // it reports the kill
	}
}
