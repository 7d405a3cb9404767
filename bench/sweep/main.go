// Command sweep times every operation through the command line, MCP and the studio, on the demo, on a real
// install, and on ten times that. It prints a Markdown table, the slowest job first.
package main

import (
	"cmp"
	_ "embed"
	"flag"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/hapi/hapi/internal/testkit"
)

//go:embed jobs.txt
var jobList string

// frontNames are in the order of a job's columns.
var frontNames = []string{"cli", "mcp", "studio"}

type job struct {
	// steps has one for each front end, which is empty if that does not offer the job.
	steps    []string
	isNeeded bool
	// took goes by the install's size and the front end.
	took map[string]time.Duration
}

func readJobs() (jobs []*job) {
	for line := range strings.Lines(jobList) {
		line = strings.TrimSpace(line)
		if line == "" || strings.HasPrefix(line, "#") {
			continue
		}
		j := &job{took: map[string]time.Duration{}}
		line, j.isNeeded = strings.CutPrefix(line, "! ")
		for step := range strings.SplitSeq(line, " | ") {
			j.steps = append(j.steps, strings.TrimPrefix(step, "-"))
		}
		jobs = append(jobs, j)
	}
	return jobs
}

func (j *job) name() string { return cmp.Or(j.steps[0], strings.Fields(j.steps[1] + " -")[0]) }

func (j *job) slowest() (most time.Duration) {
	for _, took := range j.took {
		most = max(most, took)
	}
	return most
}

type sweep struct {
	hapi   string
	jobs   []*job
	picked *regexp.Regexp
	failed bool
}

func main() {
	log.SetFlags(0)
	hapi := flag.String("hapi", "hapi", "the program to measure")
	game := flag.String("game", "", "the `folder` of a real install of TA, which is only read")
	work := flag.String("work", os.TempDir(), "where to write; use a tmpfs with 8 GB")
	sizes := flag.String("sizes", "small,large,tenfold", "the installs to take")
	fronts := flag.String("fronts", strings.Join(frontNames, ","), "the front ends to take")
	picked := flag.String("run", "", "time only the jobs whose command matches this `expression`")
	keep := flag.Bool("keep", false, "leave the installs in the folder, for profiling")
	flag.Parse()
	if *game == "" && *sizes != "small" {
		log.Fatal("name an install with -game, or pass -sizes small")
	}
	s := &sweep{hapi: testkit.Must(filepath.Abs(testkit.Must(exec.LookPath(*hapi)))), jobs: readJobs(), picked: regexp.MustCompile(*picked)}
	var columns []string
	for size := range strings.SplitSeq(*sizes, ",") {
		for front := range strings.SplitSeq(*fronts, ",") {
			dir := testkit.Must(os.MkdirTemp(*work, "hapi-"+size+"-"))
			columns = append(columns, size+" "+front)
			s.run(prepare(s.hapi, dir, size, *game), size+" "+front, slices.Index(frontNames, front))
			if !*keep {
				testkit.Check(os.RemoveAll(dir))
			}
		}
	}
	s.print(columns)
	if s.failed {
		os.Exit(1)
	}
}

// run takes each job once, since a server would answer a second time from its caches.
func (s *sweep) run(in *install, column string, front int) {
	do, stop := starters[front](in)
	defer stop()
	for _, j := range s.jobs {
		step := j.steps[front]
		isTimed := step != "" && s.picked.MatchString(j.name())
		var err error
		if isTimed {
			start := time.Now()
			err = do(in.expand.Replace(step))
			j.took[column] = time.Since(start)
		}
		// The studio's pages only show what a change would do.
		if j.isNeeded && err == nil && (!isTimed || frontNames[front] == "studio") {
			err = in.command(in.expand.Replace(j.steps[0]))
		}
		if err != nil {
			log.Printf("%s: %s: %.300v", column, j.name(), err)
			delete(j.took, column)
			s.failed = true
		}
	}
}

func (s *sweep) print(columns []string) {
	fmt.Printf("| Job, in ms | %s |\n|---|%s\n", strings.Join(columns, " | "), strings.Repeat("--:|", len(columns)))
	slices.SortStableFunc(s.jobs, func(a, b *job) int { return cmp.Compare(b.slowest(), a.slowest()) })
	for _, j := range s.jobs {
		if len(j.took) == 0 {
			continue
		}
		fmt.Printf("| `%s` |", j.name())
		for _, column := range columns {
			if took, ok := j.took[column]; ok {
				fmt.Printf(" %d", took.Milliseconds())
			}
			fmt.Print(" |")
		}
		fmt.Println()
	}
}
