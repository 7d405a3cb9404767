package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/hapi/hapi/hpi"
	"github.com/hapi/hapi/internal/base/names"
	"github.com/hapi/hapi/internal/base/text"
	"github.com/hapi/hapi/internal/base/words"
	"github.com/hapi/hapi/internal/op"
	"github.com/hapi/hapi/internal/store/archive"
	"github.com/hapi/hapi/internal/store/extract"
	"github.com/hapi/hapi/internal/store/tree"
)

func init() {
	runs(op.ArchiveInfo, func(ctx context.Context, a *app, in op.Archive) error {
		info, err := op.ArchiveInfo.Run(ctx, a, in)
		if unreadable, ok := errors.AsType[op.Unreadable](err); ok {
			return errors.Join(unreadable.Unwrap(), show(a, unreadable.Verdict, func() { a.printVerdict(unreadable.Verdict) }))
		}
		if err != nil {
			return err
		}
		return show(a, info, func() { a.printInfo(info) })
	})
	prints(op.Verify, func(*app, op.VerifyIn, op.VerifyOut) {})
	prepares(op.Verify, func(a *app, in *op.VerifyIn) {
		a.collect.tightly()
		if !a.json {
			in.Each = a.printVerified
		}
	})
	prints(op.Extract, func(a *app, in op.ExtractIn, r *extract.Extracted) {
		for _, path := range r.OnDisk {
			if in.Verbose && path != "" {
				a.linef("%s", path)
			}
		}
		a.printExtracted(r)
	})
	prepares(op.Extract, func(a *app, _ *op.ExtractIn) { a.collect.tightly() })
	runs(op.Cat, func(ctx context.Context, a *app, in op.CatIn) error {
		in.Use = func(f tree.File) error { return a.cat(ctx, f) }
		return a.runPlainly(ctx, op.Cat, &in)
	})
}

func (a *app) printVerified(v *archive.Verified) {
	if v.OK {
		a.linef("%s: ok, %s, %s", v.Archive, words.Count(v.Files, "file"), words.Size(v.Bytes))
	} else {
		a.linef("%s: FAILED, %s", v.Archive, words.Count(len(v.Failures), "fault"))
	}
	for _, note := range v.Notes {
		a.linef("  note: %s", note)
	}
}

func (a *app) printInfo(info *archive.Info) {
	var methods []string
	for _, m := range slices.Sorted(maps.Keys(info.Methods)) {
		methods = append(methods, fmt.Sprintf("%s (%s)", m, number(info.Methods[m])))
	}
	format, last := "v1 (Total Annihilation)", []string{"Key:", fmt.Sprintf("0x%02X", info.DecryptKey)}
	if info.Version == int(hpi.V2) {
		format, last = "v2 (TA: Kingdoms)", []string{"Signature:", cmp.Or(when(info.Signed, "signed"), "unsigned")}
	}
	a.table("ll", [][]string{
		{"Archive:", info.Archive},
		{"Format:", format},
		{"Size:", number(info.FileSize) + " bytes"},
		{"Directory:", fmt.Sprintf("%s bytes, at 0x%X", number(int64(info.DirectorySize)), info.DirectoryOffset)},
		last,
		{"Files:", number(info.TotalFiles)},
		{"Folders:", number(info.TotalFolders)},
		{"Unpacked:", number(info.UncompressedSize) + " bytes"},
		{"Packed:", number(info.PackedSize) + " bytes"},
		{"Methods:", strings.Join(methods, ", ")},
		{"Trailer:", cmp.Or(info.Trailer, "missing")},
	})
	a.printVerdict(info.Verdict)
}

func (a *app) printVerdict(v archive.Verdict) {
	a.linef("%s", v.GameMount)
	if v.KingdomsMount != "" {
		a.linef("%s", v.KingdomsMount)
	}
}

func (a *app) printExtracted(r *extract.Extracted) {
	a.linef("Extracted %s (%s) to %s%s%s", words.Count(r.Written, "file"), words.Size(r.Bytes), r.Target,
		when(r.Skipped > 0, fmt.Sprintf("; skipped %d existing (--force replaces them)", r.Skipped)),
		when(len(r.Failures) > 0, fmt.Sprintf("; %d failed", len(r.Failures))))
}

// cat writes the exact bytes, except to a terminal, which gets readable text.
func (a *app) cat(ctx context.Context, f tree.File) error {
	if !a.terminal {
		return f.CopyTo(ctx, a.out)
	}
	data, err := f.Read()
	if err != nil {
		return err
	}
	if !text.Is(data) {
		return fmt.Errorf("%s is not text; redirect it to a file, or try describe", f.Path)
	}
	_, err = fmt.Fprintln(a.out, strings.TrimSuffix(names.PrintableText(text.Decode(data)), "\n"))
	return err
}
