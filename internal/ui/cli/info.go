package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/hapi/hapi/hpi"
	"github.com/hapi/hapi/internal/store/archive"
)

func (a *app) infoCommand() *cobra.Command {
	var stdin stream
	cmd := a.command(usage{
		use: "info ARCHIVE", short: "Show an archive's header, and whether the game would mount it",
		examples: []string{"info totala1.hpi"}, max: 1,
	}, func(ctx context.Context, args []string) error {
		args, err := stdin.args(args, 1)
		if err != nil {
			return err
		}
		err = a.withArchive(args[0], func(r *hpi.Reader) error {
			info, err := archive.Summarize(ctx, r)
			if err != nil {
				return err
			}
			defer a.fail(info.Failures)
			defer a.warn(info.Warnings...)
			return show(a, info, func() { a.printInfo(info) })
		})
		if errors.Is(err, hpi.ErrFormat) {
			verdict := archive.VerdictFor(err)
			return errors.Join(err, show(a, verdict, func() { a.printVerdict(verdict) }))
		}
		return err
	})
	stdin.flag(cmd)
	return cmd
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
	if a.linef("%s", v.GameMount); v.KingdomsMount != "" {
		a.linef("%s", v.KingdomsMount)
	}
}
