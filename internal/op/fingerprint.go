package op

import (
	"context"

	"github.com/hapi/hapi/internal/game/install"
	"github.com/hapi/hapi/internal/store/compare"
)

// Hashing names a loadout to hash.
type Hashing struct {
	Compare string `json:"compare,omitempty" flag:"compare" path:"read" help:"name the files that differ from this <list>, which another player saved"`
	InstallIn
}

type FingerprintIn struct {
	Hashing
	Paging
}

// Hashed is the result of [Fingerprint] and [FingerprintSave].
type Hashed struct {
	*compare.Fingerprinted
	Match  *install.Match `json:"match,omitempty"`
	Output string         `json:"output,omitempty"`
	Page
	List *install.FileList `json:"-"`
}

var Fingerprint = define(Info{
	Command: "fingerprint", Tool: "fingerprint", Group: Installs,
	Short: "Hash what the game would load, and compare it with another player's",
	Long: "The hash is the same however the files are packed. To find why two games do not\n" +
		"match, one player saves a list and the other compares with it. The exit code is\nthen 1 if they differ.",
	Examples: []string{"fingerprint", "fingerprint --compare theirs.json"},
}, func(ctx context.Context, e *Env, in FingerprintIn) (out Hashed, err error) {
	var theirs *install.FileList
	if in.Compare != "" {
		if theirs, err = install.LoadFileList(in.Compare); err != nil {
			return out, err
		}
	}
	l, err := in.open(ctx, e)
	if err != nil {
		return out, err
	}
	out.Fingerprinted, out.List, err = install.Fingerprint(ctx, l.FS)
	if err == nil && theirs != nil {
		out.Match = out.List.Compare(theirs)
		out.Page = cut(&out.Match.Differences, in.Paging)
	}
	return out, err
})

type FingerprintSaveIn struct {
	Output  `flag:"save" help:"write each file's hash into this <file>, for another player"`
	Hashing `json:"-"`
}

var FingerprintSave = define(Info{
	Command: "fingerprint --save", Tool: "fingerprint_save", Group: Installs, Effect: Replaces,
	Short:    "Write the install's list of hashes, for another player",
	Examples: []string{"fingerprint --save mine.json"},
}, func(ctx context.Context, e *Env, in FingerprintSaveIn) (out Hashed, err error) {
	target, err := in.target(ctx, e, "")
	if err != nil {
		return out, err
	}
	out, err = Fingerprint.run(ctx, e, FingerprintIn{Hashing: in.Hashing})
	if err != nil {
		return out, err
	}
	out.Output = target
	return out, out.List.Save(ctx, target, in.Overwrite)
})
