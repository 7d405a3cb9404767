package duel

import (
	"context"
	"errors"
	"io"
	"path/filepath"

	"github.com/hapi/hapi/internal/base/safefile"
)

// Files says where a matrix is written. Either name may be empty.
type Files struct {
	CSV, HeatMap string
	Overwrite    bool
}

// SaveMatrix is [RunMatrix], and writes the files. It refuses one that exists before the work, not after.
func SaveMatrix(ctx context.Context, in Installs, armies []string, o Options, to Files) (*Matrix, error) {
	if to.CSV != "" && filepath.Clean(to.CSV) == filepath.Clean(to.HeatMap) {
		return nil, errors.New("the CSV and the heat map need different names")
	}
	outputs := []struct {
		name  string
		write func(*Matrix, io.Writer) error
		file  *safefile.File
	}{{name: to.CSV, write: (*Matrix).WriteCSV}, {name: to.HeatMap, write: (*Matrix).WriteHeatMap}}
	for i, out := range outputs {
		if out.name == "" {
			continue
		}
		file, err := safefile.Begin(ctx, out.name, to.Overwrite)
		if err != nil {
			return nil, err
		}
		defer file.Abort()
		outputs[i].file = file
	}
	m, err := RunMatrix(ctx, in, armies, o)
	if err != nil {
		return nil, err
	}
	for _, out := range outputs {
		if out.file == nil {
			continue
		}
		if err := out.write(m, out.file); err != nil {
			return nil, err
		}
		if err := out.file.Commit(); err != nil {
			return nil, err
		}
	}
	return m, nil
}
