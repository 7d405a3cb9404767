package jsonfile

import (
	"bytes"
	"errors"
)

// CheckSize refuses a text whose values would fill memory: three bytes of a list can become a struct of any size.
func CheckSize(data []byte) error {
	const mostValues = 1_000_000
	if bytes.Count(data, []byte(","))+bytes.Count(data, []byte("{")) > mostValues {
		return errors.New("the JSON has more than the limit of a million values")
	}
	return nil
}
