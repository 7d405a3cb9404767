package cli

import (
	"strconv"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/hapi/hapi/hpi"
	"github.com/hapi/hapi/internal/store/archive"
)

// formatFlags are the flags that say what kind of archive to write.
type formatFlags struct {
	flags                                *pflag.FlagSet
	version, method, level, key, trailer string
	compression                          int
	scramble, noTrailer                  bool
}

func (f *formatFlags) compressionFlags(cmd *cobra.Command) {
	f.flags = cmd.Flags()
	f.flags.StringVar(&f.method, "method", "", "lz77, zlib or none (default: the source archive's, else lz77 for v1 and zlib for v2)")
	f.flags.StringVar(&f.level, "level", "", "fast, default or best")
	f.flags.IntVar(&f.compression, "compression", 0, "a zlib level from 1 to 9, in place of --level")
}

func (f *formatFlags) allFlags(cmd *cobra.Command) {
	f.compressionFlags(cmd)
	f.flags.StringVar(&f.version, "format", "", "v1 for TA or v2 for Kingdoms (default: the source archive's, else v1)")
	f.flags.StringVar(&f.key, "key", "", "v1's cipher key, 0 to 254 (default: the source archive's, else 0xBF)")
	f.flags.BoolVar(&f.scramble, "encode-chunks", true, "scramble v1's chunks")
	f.flags.StringVar(&f.trailer, "trailer", hpi.Trailer, "the `text` that ends a v1 archive")
	f.flags.BoolVar(&f.noTrailer, "no-trailer", false, "leave the trailer off; the game will not mount the archive")
}

func (f *formatFlags) parse(a *app) (format archive.Format, err error) {
	if format, err = archive.ParseFormat(f.version, f.method, f.level); err != nil {
		return format, usageError{Err: err}
	}
	if format.CodePage = a.codePage; f.flags.Changed("key") {
		key, err := strconv.ParseUint(f.key, 0, 8)
		if err != nil || key == 0xff {
			return format, usagef("the key %q is not from 0 to 254 (0xFE); tools disagree on what 255 means", f.key)
		}
		format.Key = new(byte(key))
	}
	if f.flags.Changed("compression") {
		if f.compression < 1 || f.compression > 9 || format.Level != nil {
			return format, usagef("--compression takes 1 to 9, and does not go with --level")
		}
		format.Level = new(hpi.Level(f.compression))
	}
	for _, name := range []string{"key", "encode-chunks", "trailer", "no-trailer"} {
		if format.Version == hpi.V2 && f.flags.Changed(name) {
			return format, usagef("--%s does not apply to --format v2", name)
		}
	}
	if f.flags.Changed("encode-chunks") {
		format.Scramble = &f.scramble
	}
	switch {
	case f.noTrailer && f.flags.Changed("trailer"):
		return format, usagef("--trailer does not go with --no-trailer")
	case f.noTrailer:
		format.Trailer = new("")
	case f.flags.Changed("trailer"):
		format.Trailer = &f.trailer
	}
	return format, nil
}

// writing runs work with the format that the flags ask for, under a progress bar.
func writing[T any](a *app, flags *formatFlags, work func(archive.Format) (T, error)) (result T, err error) {
	format := archive.Format{CodePage: a.codePage}
	if flags != nil {
		if format, err = flags.parse(a); err != nil {
			return result, err
		}
	}
	update, stop := a.progress("packing")
	defer stop()
	format.Progress = update
	return work(format)
}
