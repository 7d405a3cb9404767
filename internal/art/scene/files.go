package scene

import (
	"errors"
	"fmt"
	"path"
	"strings"

	"github.com/hapi/hapi/internal/base/memo"
)

// Open reads a file that a model refers to: by its path from the model's folder, or by an absolute one.
type Open func(path string) ([]byte, error)

// mostBytes is the limit on all the files that a model refers to, since one file has any number of spellings.
const mostBytes = 256 << 20

// files reads each file of a model once.
type files struct {
	open  Open
	known map[string][]byte
	bytes int
}

func newFiles(open Open) *files { return &files{open: open, known: map[string][]byte{}} }

func (f *files) read(typed string) ([]byte, error) {
	if data, ok := f.known[typed]; ok {
		return data, nil
	}
	data, err := f.find(strings.ReplaceAll(typed, `\`, "/"))
	if err != nil {
		return nil, err
	}
	const leastCost = 4096 // so that empty files count too
	f.bytes += max(len(data), leastCost)
	if f.bytes > mostBytes {
		return nil, errors.New("the files that it refers to are together past the limit of 256 MiB")
	}
	f.known[typed] = data
	return data, nil
}

var absolutePath = memo.Regexp(`^([A-Za-z]:)?/`)

// find also looks near the model for a file whose absolute path may be that of the artist's computer.
func (f *files) find(name string) ([]byte, error) {
	if strings.Contains(absolutePath().ReplaceAllString(name, ""), ":") {
		return nil, fmt.Errorf("it refers to %.200q, and only a file's path is followed", name)
	}
	name = path.Clean(name)
	if !absolutePath().MatchString(name) {
		return f.open(name)
	}
	base := path.Base(name)
	places := []string{name, base}
	if dir := path.Dir(absolutePath().ReplaceAllString(name, "")); dir != "." {
		inFolder := path.Join(path.Base(dir), base)
		places = []string{name, inFolder, base, "../" + inFolder}
	}
	for _, place := range places {
		if data, err := f.open(place); err == nil {
			return data, nil
		}
	}
	return nil, fmt.Errorf("it needs %.200q, which is missing or may not be read; put %.200s with the model", name, base)
}
