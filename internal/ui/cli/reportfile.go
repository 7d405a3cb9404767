package cli

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"

	"github.com/hapi/hapi/internal/base/disk"
	"github.com/hapi/hapi/internal/base/hint"
	"github.com/hapi/hapi/internal/base/memo"
	"github.com/hapi/hapi/internal/base/safefile"
	"github.com/hapi/hapi/internal/check"
	"github.com/hapi/hapi/internal/op"
)

// saveReport replaces an earlier report, and no other file.
func (a *app) saveReport(ctx context.Context, s *check.Selection, how op.Selecting, force bool) error {
	if !force && !isReportOrNothing(how.Report) {
		return fmt.Errorf("%s is there and is no report of hapi's; choose another name, or %s", how.Report, hint.Overwrite)
	}
	return safefile.Write(ctx, how.Report, true, func(f *safefile.File) error {
		toFile := app{out: bufio.NewWriter(f), json: a.json}
		if err := toFile.printReport(s, how); err != nil {
			return err
		}
		return toFile.out.Flush()
	})
}

// The start and the end of a report as text, and what stands near one of them in JSON or SARIF.
var (
	textReportStart = memo.Regexp(`\A((error|warning|note) \[[a-z-]+\] |[\d,]+ (error|warning|note))`)
	textReportEnd   = memo.Regexp(`(?m)^[\d,]+ errors?, [\d,]+ warnings?, [\d,]+ notes?\b.*(\n.*not checked.*)?\s*\z`)
	jsonReportMark  = memo.Regexp(`(?m)^  "not_checked": \d+|"driver": \{\s+"name": "hapi"`)
)

func isReportOrNothing(path string) bool {
	f, err := disk.Open(path)
	if err != nil {
		return errors.Is(err, fs.ErrNotExist)
	}
	defer f.Close()
	info, err := f.Stat()
	if err != nil || info.Size() == 0 {
		return err == nil
	}
	const near = 64 << 10
	start, _ := io.ReadAll(io.NewSectionReader(f, 0, near)) // what cannot be read is no report
	end, _ := io.ReadAll(io.NewSectionReader(f, max(info.Size()-near, 0), near))
	if bytes.HasPrefix(start, []byte("{")) {
		return jsonReportMark().Match(start) || jsonReportMark().Match(end)
	}
	return textReportStart().Match(start) && textReportEnd().Match(end)
}
