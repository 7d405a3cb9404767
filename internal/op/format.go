package op

import (
	"strconv"

	"github.com/hapi/hapi/hpi"
	"github.com/hapi/hapi/internal/store/archive"
)

// Compressing says how an archive's entries are stored.
type Compressing struct {
	Method      string `json:"method,omitempty" flag:"method" help:"lz77, zlib or none (default for a new archive: lz77 for v1, zlib for v2)"`
	Level       string `json:"level,omitempty" flag:"level" help:"fast, default or best"`
	Compression *int   `flag:"compression" help:"a zlib level from 1 to 9, in place of --level"`
}

// Formatting says what kind of archive to write.
type Formatting struct {
	Format string `json:"format,omitempty" flag:"format" help:"v1 for TA or v2 for Kingdoms (default for a new archive: v1)"`
	Compressing
	Key       *string `flag:"key" help:"v1's cipher key, 0 to 254 (default for a new archive: 0xBF)"`
	Scramble  *bool   `flag:"encode-chunks" help:"scramble v1's chunks (default true)"`
	Trailer   *string `flag:"trailer" help:"the <text> that ends a v1 archive (default: Cavedog's copyright line)"`
	NoTrailer bool    `flag:"no-trailer" help:"leave the trailer off; the game will not mount the archive"`
}

func (f Formatting) format(e *Env) (archive.Format, error) {
	format, err := archive.ParseFormat(f.Format, f.Method, f.Level)
	if err != nil {
		return format, usage(err)
	}
	format.CodePage, format.Scramble, format.Trailer = e.CodePage(), f.Scramble, f.Trailer
	switch {
	case format.Version == hpi.V2 && (f.Key != nil || f.Scramble != nil || f.Trailer != nil || f.NoTrailer):
		return format, Usagef("--key, --encode-chunks, --trailer and --no-trailer do not apply to --format v2")
	case f.NoTrailer && f.Trailer != nil:
		return format, Usagef("--trailer does not go with --no-trailer")
	case f.NoTrailer:
		format.Trailer = new("")
	}
	if f.Key != nil {
		key, err := strconv.ParseUint(*f.Key, baseOf(*f.Key), 8)
		if err != nil || key == 0xff {
			return format, Usagef("the key %q is not from 0 to 254 (0xFE); tools disagree on what 255 means", *f.Key)
		}
		format.Key = new(byte(key))
	}
	if f.Compression != nil {
		if *f.Compression < 1 || *f.Compression > 9 || format.Level != nil {
			return format, Usagef("--compression takes 1 to 9, and does not go with --level")
		}
		format.Level = new(hpi.Level(*f.Compression))
	}
	return format, nil
}
