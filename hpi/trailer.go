package hpi

import (
	"bytes"
	"errors"
	"fmt"
)

// Trailer is the line that must end an archive for either game to mount it.
// The games do not compare the year.
const Trailer = trailerStart + "1997" + trailerEnd

const (
	trailerStart = "Copyright "
	trailerEnd   = " Cavedog Entertainment"
)

// ValidTrailer reports whether the games accept an archive that ends with text.
func ValidTrailer(text string) bool {
	if len(text) < len(Trailer) {
		return false
	}
	text = text[len(text)-len(Trailer):]
	return text[:len(trailerStart)] == trailerStart && text[len(text)-len(trailerEnd):] == trailerEnd
}

// tail returns up to n of the file's last bytes, which no cipher covers.
func (r *Reader) tail(n int) ([]byte, error) {
	b := make([]byte, min(int64(n), r.size))
	if got, err := r.src.ReadAt(b, r.size-int64(len(b))); got < len(b) {
		return nil, err
	}
	return b, nil
}

// Trailer returns the copyright line that ends the archive. If there is none,
// the error says what is there instead.
func (r *Reader) Trailer() (string, error) {
	if known := r.trailer.Load(); known != nil {
		return *known, nil
	}
	b, err := r.tail(len(Trailer))
	if err != nil {
		return "", err
	}
	if text := string(b); ValidTrailer(text) {
		r.trailer.Store(&text)
		return text, nil
	}
	const searched = 64 << 10
	if b, err = r.tail(searched); err != nil {
		return "", err
	}
	if at := bytes.LastIndex(b, []byte(trailerEnd)); at >= 0 && ValidTrailer(string(b[:at+len(trailerEnd)])) {
		if extra := len(b) - at - len(trailerEnd); extra > 1 {
			return "", fmt.Errorf("%d bytes follow the Cavedog copyright trailer", extra)
		}
		return "", errors.New("1 byte follows the Cavedog copyright trailer")
	}
	return "", errors.New("no Cavedog copyright trailer at the end")
}

// Game is one of the two engines.
type Game int

// The games.
const (
	TotalAnnihilation Game = iota + 1 // version 3.1c
	Kingdoms
)

// Mountable returns nil if game would mount the archive, and otherwise the
// reason why not. It judges the bytes; whether the game looks for a file of
// this name is for package vfs to say. Kingdoms also wants [Reader.Signed],
// unless its verification is turned off.
func (r *Reader) Mountable(game Game) error {
	switch {
	case game == TotalAnnihilation && r.Version() != V1:
		return errors.New("it is a version 2 (TA: Kingdoms) archive")
	case game == Kingdoms && r.Version() != V2:
		return errors.New("it is a version 1 (Total Annihilation) archive")
	case len(r.damage) > 0:
		return errors.Unwrap(r.damage[0])
	}
	_, err := r.Trailer()
	return err
}

// Signed reports whether a version 2 archive carries a signature. It does not
// check the signature against Cavedog's key.
func (r *Reader) Signed() bool {
	const signatureSize = 42
	at := int64(r.header.SignatureOffset)
	return at != 0 && at+signatureSize <= r.size
}
