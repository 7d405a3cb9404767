package op

import (
	"cmp"
	"context"
	"encoding"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/hapi/hapi/internal/base/memo"
)

// PathUse is what an operation does with a path on disk. The [Host] finds the path, and may refuse it.
type PathUse string

// The uses.
const (
	// Read is a file or folder that exists.
	Read PathUse = "read"
	// Write is a file or folder to write.
	Write PathUse = "write"
	// Change is a mod to change, which need not exist.
	Change PathUse = "change"
	// Rearrange is a game's folder, whose add-ons are to be moved.
	Rearrange PathUse = "rearrange"
)

// Field is a part of an operation's input. It comes from a struct field's tags:
//
//	json:"key,omitempty"  the name over MCP and in forms, where it is required unless omitempty
//	flag:"name,n"         a flag, and its letter; required:"true" makes it a must
//	arg:"NAME"            an argument, in the order of the fields; "[NAME]" may be left out, and a list takes the rest
//	help:"the <file>…"    for all front ends; the word in angle brackets names a flag's value
//	evident:"true"        the key says enough, so the tools that share the field do not each repeat its help
//	default:"8x8"
//	path:"read"           a [PathUse]
//	project:"true"        where the user names no mod, the command line gives it the project that it is run in
//	split:","             a list that may be typed as one text
//
// A front end for which a field has no name does not offer it. An embedded struct adds
// its fields, and any of these tags on it take the place of its first field's.
type Field struct {
	Key, Flag, Letter, Arg string
	Help, Default          string
	// KeyRequired is for MCP, and FlagRequired for the command line.
	KeyRequired, FlagRequired bool
	Evident, TakesProject     bool
	Path                      PathUse
	Type                      reflect.Type

	split string
	index []int
}

func fieldsOf(t reflect.Type, above []int) (fields []Field) {
	for member := range t.Fields() {
		index := append(slices.Clip(above), member.Index...)
		if member.Anonymous {
			inner := fieldsOf(member.Type, index)
			inner[0].read(member.Tag)
			fields = append(fields, inner...)
		} else if member.Tag != "" {
			f := Field{Type: member.Type, index: index}
			f.read(member.Tag)
			fields = append(fields, f)
		}
	}
	return fields
}

func (f *Field) read(tag reflect.StructTag) {
	if text, ok := tag.Lookup("json"); ok {
		key, options, _ := strings.Cut(text, ",")
		f.Key, f.KeyRequired = strings.TrimPrefix(key, "-"), options == "" && key != "-"
	}
	if text, ok := tag.Lookup("flag"); ok {
		f.Flag, f.Letter, _ = strings.Cut(text, ",")
	}
	if text, ok := tag.Lookup("required"); ok {
		f.FlagRequired = text == "true"
	}
	f.Arg, f.Help = cmp.Or(tag.Get("arg"), f.Arg), cmp.Or(tag.Get("help"), f.Help)
	f.Default, f.split = cmp.Or(tag.Get("default"), f.Default), cmp.Or(tag.Get("split"), f.split)
	f.Evident = f.Evident || tag.Get("evident") == "true"
	if text, ok := tag.Lookup("project"); ok {
		f.TakesProject = text == "true"
	}
	f.Path = cmp.Or(PathUse(tag.Get("path")), f.Path)
}

// Name returns any one of the field's names.
func (f Field) Name() string { return cmp.Or(f.Key, f.Flag, f.Arg) }

// IsList reports whether the field takes several texts.
func (f Field) IsList() bool { return f.Type == reflect.TypeFor[[]string]() }

// IsSwitch reports whether the field is true or false.
func (f Field) IsSwitch() bool {
	return f.Type.Kind() == reflect.Bool || f.Type == reflect.TypeFor[*bool]()
}

// Pointer returns the address of the field in an input, which is a pointer too.
func (f Field) Pointer(in any) any {
	return reflect.ValueOf(in).Elem().FieldByIndex(f.index).Addr().Interface()
}

// Set gives the field of an input what a user has typed. A list gains it.
func (f Field) Set(in any, text string) error {
	if list, ok := f.Pointer(in).(*[]string); ok {
		if f.split == "" {
			*list = append(*list, text)
			return nil
		}
		for part := range strings.FieldsFuncSeq(text, func(r rune) bool { return strings.ContainsRune(f.split, r) }) {
			*list = append(*list, strings.TrimSpace(part))
		}
		return nil
	}
	return parseInto(reflect.ValueOf(f.Pointer(in)).Elem(), text)
}

func parseInto(v reflect.Value, text string) error {
	if parser, ok := v.Addr().Interface().(encoding.TextUnmarshaler); ok {
		return parser.UnmarshalText([]byte(text))
	}
	switch {
	case v.Kind() == reflect.Pointer:
		v.Set(reflect.New(v.Type().Elem()))
		return parseInto(v.Elem(), text)
	case v.Kind() == reflect.String:
		v.SetString(text)
	case v.Kind() == reflect.Bool:
		b, err := strconv.ParseBool(text)
		if err != nil {
			return errors.New("it must be true or false")
		}
		v.SetBool(b)
	case v.CanInt():
		n, err := strconv.ParseInt(strings.TrimSpace(text), baseOf(text), v.Type().Bits())
		if err != nil {
			return errors.New("it must be a whole number")
		}
		v.SetInt(n)
	case v.CanUint():
		n, err := strconv.ParseUint(strings.TrimSpace(text), baseOf(text), v.Type().Bits())
		if err != nil {
			return fmt.Errorf("it must be a whole number from 0 to %d", ^uint64(0)>>(64-v.Type().Bits()))
		}
		v.SetUint(n)
	case v.CanFloat():
		n, err := strconv.ParseFloat(strings.TrimSpace(text), 64)
		if err != nil {
			return errors.New("it must be a number")
		}
		v.SetFloat(n)
	default:
		return fmt.Errorf("a %s cannot be typed", v.Type())
	}
	return nil
}

// baseOf returns the base in which to parse a whole number: 0x is hexadecimal, but a leading zero is not octal.
func baseOf(text string) int {
	if strings.ContainsAny(text, "xX") {
		return 0
	}
	return 10
}

// settle has the host find the field's paths.
func (f Field) settle(ctx context.Context, e *Env, in any) (err error) {
	if f.Path == "" {
		return nil
	}
	switch value := f.Pointer(in).(type) {
	case *string:
		if *value != "" {
			*value, err = e.Path(ctx, f.Path, *value)
		}
	case *[]string:
		typed := e.Expand(*value)
		*value = make([]string, len(typed))
		for i := 0; i < len(typed) && err == nil; i++ {
			(*value)[i], err = e.Path(ctx, f.Path, typed[i])
		}
	}
	return err
}

var valueName = memo.Regexp(`<([a-zA-Z][a-zA-Z,]*)>`)

// HelpWith returns the help, with the name of the value between two marks.
func (f Field) HelpWith(mark string) string {
	return valueName().ReplaceAllString(f.Help, mark+"${1}"+mark)
}
