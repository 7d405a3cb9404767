package gaf

import (
	"errors"
	"fmt"
	"image"
	"io"
	"slices"

	"github.com/hapi/hapi/internal/codec/asset"
)

// Reader reads the parts of a file that are asked for. It is safe for concurrent use if its source is.
type Reader struct {
	Sequences []SequenceHeader
	// Cut reports that the file ends inside its last sequence, which had no frames and is left out.
	Cut bool

	data *asset.Data
	// tables has the offset of each sequence's list of frames.
	tables []uint32
}

// SequenceHeader is a [Sequence] whose frames are only counted.
type SequenceHeader struct {
	Name   string
	Loops  bool
	Frames int
}

// NewReader lists the sequences of a file. It reads no frames.
func NewReader(r io.ReaderAt, size int64) (*Reader, error) { return newReader(asset.OnDemand(r, size)) }

func newReader(d *asset.Data) (*Reader, error) {
	const versionTA3D = 0x10101
	head, err := d.Range("the GAF header", 0, 1, headerSize)
	if err != nil {
		return nil, err
	}
	if le.Uint32(head) == versionTA3D {
		return nil, errors.New("it is in the true-colour format of the TA3D engine, which neither game reads")
	}
	count := max(0, int(int16(le.Uint16(head[4:]))))
	offsets, err := d.Range("the list of sequences", headerSize, int64(count), 4)
	if err != nil {
		return nil, err
	}
	r := &Reader{data: d, Sequences: make([]SequenceHeader, 0, count), tables: make([]uint32, 0, count)}
	for i := range count {
		at := le.Uint32(offsets[4*i:])
		if i == count-1 && isCutAndEmpty(d, at) {
			r.Cut = true
			break
		}
		b, err := d.Range("a sequence", at, 1, sequenceSize)
		if err != nil {
			return nil, err
		}
		s := SequenceHeader{Name: asset.Name(b[8:]), Loops: b[2] != 0, Frames: int(le.Uint16(b))}
		if err := d.Check("a list of frames", at+sequenceSize, int64(s.Frames), 8); err != nil {
			return nil, err
		}
		r.Sequences = append(r.Sequences, s)
		r.tables = append(r.tables, at+sequenceSize)
	}
	return r, nil
}

func isCutAndEmpty(d *asset.Data, at uint32) bool {
	if int64(at)+sequenceSize <= d.Size {
		return false
	}
	frames, err := d.Range("a sequence", at, 1, 2)
	return err == nil && le.Uint16(frames) == 0
}

// Frame decodes one frame of a sequence, both counted from 0.
func (r *Reader) Frame(sequence, frame int) (Frame, error) {
	d := decoder{Reader: r, mostPixels: asset.MaxPixels, pixels: map[pixelKey]*Image{}}
	return d.frame(sequence, frame)
}

// FrameHeader is [Reader.Frame] without the pixels: Pix and Clear stay nil.
func (r *Reader) FrameHeader(sequence, frame int) (Frame, error) {
	d := decoder{Reader: r}
	return d.frame(sequence, frame)
}

// Decode reads a whole file. What the file stores once, the result shares.
func Decode(data []byte) (*File, error) { return decode(data, false) }

// Check returns the error that [Decode] would, at a fraction of the cost.
func Check(data []byte) error {
	_, err := decode(data, true)
	return err
}

func decode(data []byte, checkOnly bool) (*File, error) {
	r, err := newReader(asset.InMemory(data))
	if err != nil {
		return nil, err
	}
	// Real files hold under ten pixels a byte, but a clear row of any width takes two bytes.
	const pixelsPerByte = 32
	frames := 0
	for _, header := range r.Sequences {
		frames = min(frames+header.Frames, len(data)/imageSize)
	}
	d := decoder{
		Reader:     r,
		checkOnly:  checkOnly,
		mostPixels: min(asset.MaxFilePixels, asset.MaxPixels+pixelsPerByte*int64(len(data))),
		pixels:     make(map[pixelKey]*Image, frames),
		images:     make(map[uint32]knownImage, frames),
	}
	file, framesLeft := new(File), len(data)
	for i, header := range r.Sequences {
		framesLeft -= header.Frames
		if framesLeft < 0 {
			return nil, errors.New("sequences share their lists of frames: there are more than the file has room for")
		}
		s := Sequence{Name: header.Name, Loops: header.Loops}
		for k := range header.Frames {
			frame, err := d.frame(i, k)
			if err != nil {
				return nil, err
			}
			if !checkOnly {
				s.Frames = append(s.Frames, frame)
			}
		}
		file.Sequences = append(file.Sequences, s)
	}
	return file, nil
}

type decoder struct {
	*Reader
	// pixels is nil if none are wanted.
	pixels map[pixelKey]*Image
	// pixelsRead counts toward mostPixels.
	pixelsRead, mostPixels int64
	// checkOnly is set if pixels are only to be found, and not kept.
	checkOnly bool
	// unkept stands for every image if checkOnly is set.
	unkept Image
	// images holds the records already read, by offset. It is nil for a single frame.
	images map[uint32]knownImage
	// records counts those of the current frame.
	records int
}

type knownImage struct {
	image   *Image
	records int
}

// pixelKey is all that decoded pixels depend on.
type pixelKey struct {
	at            uint32
	width, height int
	format        Format
	key           uint8
}

func (d *decoder) frame(sequence, index int) (Frame, error) {
	if sequence < 0 || sequence >= len(d.tables) {
		return Frame{}, fmt.Errorf("the file has %d sequences", len(d.tables))
	}
	s := d.Sequences[sequence]
	if index < 0 || index >= s.Frames {
		return Frame{}, fmt.Errorf("sequence %q has %d frames", s.Name, s.Frames)
	}
	frame, err := d.frameAt(d.tables[sequence] + 8*uint32(index))
	if err != nil {
		return Frame{}, fmt.Errorf("sequence %q, frame %d: %w", s.Name, index, err)
	}
	return frame, nil
}

func (d *decoder) frameAt(at uint32) (Frame, error) {
	b, err := d.data.Range("a list of frames", at, 1, 8)
	if err != nil {
		return Frame{}, err
	}
	d.records = 0
	img, err := d.image(le.Uint32(b), nil)
	return Frame{Image: img, Ticks: le.Uint16(b[4:]), Reserved: le.Uint16(b[6:])}, err
}

var errLayers = fmt.Errorf("more than the limit of %d layers", mostLayers)

func (d *decoder) image(at uint32, above []uint32) (*Image, error) {
	if slices.Contains(above, at) {
		return nil, errors.New("a cycle: a layer contains itself")
	}
	known, before := d.images[at], d.records
	d.records += max(1, known.records)
	if d.records > mostLayers {
		return nil, errLayers
	}
	if known.image != nil {
		return known.image, nil
	}
	b, err := d.data.Range("a frame", at, 1, imageSize)
	if err != nil {
		return nil, err
	}
	img := &d.unkept
	if !d.checkOnly {
		img = new(Image)
	}
	*img = Image{
		Width:    int(le.Uint16(b)),
		Height:   int(le.Uint16(b[2:])),
		Anchor:   image.Pt(int(int16(le.Uint16(b[4:]))), int(int16(le.Uint16(b[6:])))),
		Key:      b[8],
		Format:   Format(b[9]),
		Blend:    b[11],
		Reserved: le.Uint32(b[20:]),
	}
	layers, content := int64(b[10]), le.Uint32(b[16:])
	if layers > 0 {
		err = d.readLayers(img, content, layers, append(above, at))
	} else if d.pixels != nil {
		err = d.readPixels(img, content)
	}
	if err != nil {
		return nil, err
	}
	if d.images != nil {
		d.images[at] = knownImage{image: img, records: d.records - before}
	}
	return img, nil
}

func (d *decoder) readLayers(img *Image, at uint32, count int64, above []uint32) error {
	offsets, err := d.data.Range("a list of layers", at, count, 4)
	if err != nil {
		return err
	}
	for offset := range slices.Chunk(offsets, 4) {
		layer, err := d.image(le.Uint32(offset), above)
		if err != nil {
			return err
		}
		if !d.checkOnly {
			img.Layers = append(img.Layers, layer)
		}
	}
	return nil
}

func (d *decoder) readPixels(img *Image, at uint32) (err error) {
	width, height := int64(img.Width), int64(img.Height)
	if width*height == 0 {
		return nil
	}
	key := pixelKey{at: at, width: img.Width, height: img.Height, format: img.Format, key: img.Key}
	if same := d.pixels[key]; same != nil {
		img.Pix, img.Clear = same.Pix, same.Clear
		return nil
	}
	if err := asset.CheckSize(width, height, asset.MaxPixels); err != nil {
		return err
	}
	d.pixelsRead += width * height
	if d.pixelsRead > d.mostPixels {
		return fmt.Errorf("together with the pictures before it, it is past this file's limit of %d million pixels", d.mostPixels/1e6)
	}
	switch img.Format {
	case Raw:
		img.Pix, err = d.rawPixels(at, height, width)
	case ARGB4444, ARGB1555:
		img.Pix, err = d.rawPixels(at, height, 2*width)
	case RunLength:
		err = decodeRuns(img, d.data, at, d.checkOnly)
	default:
		err = fmt.Errorf("unknown pixel format %d", img.Format)
	}
	d.pixels[key] = img
	return err
}

func (d *decoder) rawPixels(at uint32, rows, rowSize int64) ([]byte, error) {
	const what = "a frame's pixels"
	if d.checkOnly {
		return nil, d.data.Check(what, at, rows, rowSize)
	}
	return d.data.Copy(what, at, rows, rowSize)
}
