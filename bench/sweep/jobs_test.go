package main

import (
	"slices"
	"strings"
	"testing"

	"github.com/hapi/hapi/internal/op"
)

func TestEveryOperationHasAJob(t *testing.T) {
	jobs := readJobs()
	for _, o := range op.All {
		info := o.About()
		if info.StartsGame || slices.Contains([]string{"play", "mount", "mount fuse"}, info.Command) { // these run until they are stopped
			continue
		}
		command, _, _ := strings.Cut(info.Command, " --")
		for front, name := range []string{command, info.Tool} {
			if name != "" && !slices.ContainsFunc(jobs, func(j *job) bool { return strings.HasPrefix(j.steps[front]+" ", name+" ") }) {
				t.Errorf("jobs.txt lacks %s", name)
			}
		}
	}
}
