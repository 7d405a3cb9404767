package script

import (
	"context"

	"github.com/hapi/hapi/internal/base/parallel"
	"github.com/hapi/hapi/internal/store/tree"
	"github.com/hapi/hapi/vfs"
)

// Roundtrips says how compiled scripts fare when they are decompiled and compiled again.
type Roundtrips struct {
	Scripts   int `json:"scripts"`
	Identical int `json:"identical"`
	// Plain counts those of the identical whose source has no pragma and no asm block.
	Plain int `json:"plain"`
	// Needs counts, for each pragma and for "asm", the scripts that need it.
	Needs map[string]int `json:"needs"`
	// Empty counts the files of no bytes, which are not among the scripts.
	Empty    int            `json:"empty"`
	Failures []tree.Failure `json:"failures"`
}

// NewRoundtrips returns the result for no scripts.
func NewRoundtrips() *Roundtrips {
	return &Roundtrips{Needs: map[string]int{}, Failures: []tree.Failure{}}
}

// Add decompiles each file, compiles the text, and compares the bytes.
func (r *Roundtrips) Add(ctx context.Context, files []vfs.Layer) error {
	type outcome struct {
		needs   []string
		failure string
	}
	outcomes, err := parallel.Map(ctx, len(files), func(i int) outcome {
		d, err := DecompileLayer(files[i])
		switch {
		case err != nil:
			return outcome{failure: err.Error()}
		case !d.Exact:
			return outcome{failure: d.Path + ": " + InexactNote}
		}
		return outcome{needs: d.Needs}
	})
	if err != nil {
		return err
	}
	for i, o := range outcomes {
		if files[i].Size() == 0 {
			r.Empty++
			continue
		}
		r.Scripts++
		if o.failure != "" {
			r.Failures = append(r.Failures, tree.Failure{Path: files[i].Path(), Error: o.failure})
			continue
		}
		r.Identical++
		if len(o.needs) == 0 {
			r.Plain++
		}
		for _, need := range o.needs {
			r.Needs[need]++
		}
	}
	return nil
}
