package main

import (
	"bytes"
	"cmp"
	"fmt"
	"log"
	"os"
	"os/exec"
	"slices"
	"strings"
	"time"

	"github.com/dustin/go-humanize"
)

// A job is one command line. output, if any, is removed or emptied before each run.
type job struct{ command, dir, archive, output string }

type result struct {
	wall, cpu time.Duration
	peak      int64 // bytes of memory
	size      int64 // of the output, if that is a file
}

func (j job) run() result {
	if j.output != "" {
		check(os.RemoveAll(j.output))
		if j.output == j.dir {
			check(os.Mkdir(j.dir, 0o777))
		}
	}
	words := strings.Fields(j.command)
	for i, word := range words {
		words[i] = strings.NewReplacer("{dir}", j.dir, "{archive}", j.archive).Replace(word)
	}
	var complaints bytes.Buffer
	cmd := exec.Command(words[0], words[1:]...)
	cmd.Stderr = &complaints
	start := time.Now()
	err := cmd.Run()
	// diff exits with 1, and says nothing on stderr, when it finds differences.
	found := cmd.ProcessState.ExitCode() == 1 && slices.Index(words, "diff") == 1 && complaints.Len() == 0
	if err != nil && !found {
		log.Fatalf("%s: %v\n%s", cmd, err, &complaints)
	}
	r := result{wall: time.Since(start), cpu: cmd.ProcessState.UserTime() + cmd.ProcessState.SystemTime(), peak: peakMemory(cmd.ProcessState)}
	if info, err := os.Stat(j.output); err == nil && !info.IsDir() {
		r.size = info.Size()
	}
	return r
}

// race runs the jobs in turn, so that drift hits them alike, and returns each one's median run.
func race(runs int, jobs ...job) (medians []result) {
	results := make([][]result, len(jobs))
	for range runs {
		for i, j := range jobs {
			results[i] = append(results[i], j.run())
		}
	}
	for _, list := range results {
		slices.SortFunc(list, func(a, b result) int { return cmp.Compare(a.wall, b.wall) })
		medians = append(medians, list[len(list)/2])
	}
	return medians
}

func (r result) took() string {
	if r.wall < time.Second {
		return fmt.Sprintf("%.3g ms", r.wall.Seconds()*1e3)
	}
	return fmt.Sprintf("%.3g s", r.wall.Seconds())
}

func (r result) bytes() string {
	if r.size == 0 {
		return ""
	}
	return humanize.Comma(r.size)
}
