package mcp

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"image"
	"image/png"
	"maps"
	"slices"
	"strings"

	"github.com/modelcontextprotocol/go-sdk/mcp"
	"golang.org/x/image/draw"
)

const (
	// replyBytes is the most that any tool's reply takes on the wire.
	replyBytes = 200_000
	// resultBytes leaves room for the envelope, and for saying what was cut.
	resultBytes = replyBytes - 4_000
)

// encode is for values that have been JSON before, or are about to be checked by the SDK.
func encode[T any](v T) json.RawMessage {
	data, _ := json.Marshal(v)
	return data
}

// capReplies holds every tool to replyBytes, its errors included. It cuts and
// never refuses, since the tool may have made a change that the client must hear of.
func capReplies(next mcp.MethodHandler) mcp.MethodHandler {
	return func(ctx context.Context, method string, request mcp.Request) (mcp.Result, error) {
		result, err := next(ctx, method, request)
		if reply, ok := result.(*mcp.CallToolResult); ok && reply != nil && err == nil {
			return reply, fit(reply)
		}
		return result, err
	}
}

// fit shrinks the heaviest part of a reply until the whole is small enough, and says what it cut.
func fit(reply *mcp.CallToolResult) error {
	cuts := map[string]bool{}
	for size := len(encode(reply)); size > resultBytes; size = len(encode(reply)) {
		// Each round encodes all of it, so one that is far too large loses more than half.
		part, err := shrink(reply, max(2, size/(8*resultBytes)))
		if err != nil {
			return err
		}
		cuts[part] = true
	}
	if len(cuts) == 0 {
		return nil
	}
	warning := fmt.Sprintf("warning: this reply is INCOMPLETE. To fit %d KB, these parts were cut short or scaled down: %.500s. "+
		"Its counts and sizes are those of the whole.", replyBytes/1000, strings.Join(slices.Sorted(maps.Keys(cuts)), ", "))
	result, hasResult := reply.StructuredContent.(json.RawMessage)
	if !hasResult {
		reply.Content = append(reply.Content, &mcp.TextContent{Text: warning})
		return nil
	}
	result = withCaveats(result, warning)
	// The last part is the result as text.
	reply.StructuredContent, reply.Content[len(reply.Content)-1] = result, &mcp.TextContent{Text: string(result)}
	return nil
}

// shrink cuts the heaviest text or list to one part in parts, or scales the picture down.
func shrink(reply *mcp.CallToolResult, parts int) (part string, err error) {
	result, hasResult := reply.StructuredContent.(json.RawMessage)
	var heaviest mcp.Content
	most := 0
	for _, content := range reply.Content {
		size := len(encode(content))
		if _, isText := content.(*mcp.TextContent); isText {
			size += len(result)
		}
		if size > most {
			heaviest, most = content, size
		}
	}
	switch content := heaviest.(type) {
	case *mcp.ImageContent:
		content.Data, err = scaleDown(content.Data)
		return "the picture", err
	case *mcp.TextContent:
		if !hasResult {
			content.Text = firstPart(content.Text, parts)
			return "the message", nil
		}
		shorter, part := trim(result, "result", parts)
		if len(shorter) < len(result) {
			reply.StructuredContent, content.Text = shorter, string(shorter)
			return part, nil
		}
	}
	return "", fmt.Errorf("the reply cannot be cut to %d KB; ask for less", replyBytes/1000)
}

func firstPart(s string, parts int) string { return strings.ToValidUTF8(s[:len(s)/parts], "") }

// trim keeps the first of some parts of the longest text or list in value, and returns the path
// to it. A record keeps all its keys.
func trim(value json.RawMessage, path string, parts int) (json.RawMessage, string) {
	const mostKeysInARecord = 100
	var text string
	var list []json.RawMessage
	var object map[string]json.RawMessage
	switch {
	case json.Unmarshal(value, &text) == nil:
		return encode(firstPart(text, parts)), path
	case json.Unmarshal(value, &list) == nil && len(list) > 0:
		i := longest(list)
		if len(list) > 1 && 2*len(list[i]) < len(value) {
			return encode(list[:max(1, len(list)/parts)]), path
		}
		list[i], path = trim(list[i], fmt.Sprintf("%s[%d]", path, i), parts)
		return encode(list), path
	case json.Unmarshal(value, &object) == nil && len(object) > 0:
		keys := slices.Sorted(maps.Keys(object))
		values := make([]json.RawMessage, len(keys))
		for i, key := range keys {
			values[i] = object[key]
		}
		i := longest(values)
		// So many keys, or such long ones, are names from the user's files.
		if len(keys) > mostKeysInARecord || len(encode(keys)) > len(encode(values)) {
			for _, key := range keys[len(keys)/parts:] {
				delete(object, key)
			}
			return encode(object), path
		}
		object[keys[i]], path = trim(values[i], path+"."+keys[i], parts)
		return encode(object), path
	}
	return value, path
}

func longest(values []json.RawMessage) (index int) {
	for i, value := range values {
		if len(value) > len(values[index]) {
			index = i
		}
	}
	return index
}

// scaleDown takes a fifth off each side of a PNG. It blends no colours, which would make the file larger.
func scaleDown(data []byte) ([]byte, error) {
	picture, err := png.Decode(bytes.NewReader(data))
	if err != nil {
		return nil, err
	}
	size := picture.Bounds().Size()
	bounds := image.Rect(0, 0, max(1, size.X*4/5), max(1, size.Y*4/5))
	var smaller draw.Image = image.NewNRGBA(bounds)
	if paletted, ok := picture.(*image.Paletted); ok {
		smaller = image.NewPaletted(bounds, paletted.Palette)
	}
	draw.NearestNeighbor.Scale(smaller, bounds, picture, picture.Bounds(), draw.Src, nil)
	var b bytes.Buffer
	err = png.Encode(&b, smaller)
	return b.Bytes(), err
}

// caveatsKey is in any result that needs a warning. Some clients read nothing but the structured result.
const caveatsKey = "caveats"

// withCaveats adds warnings to a result, which is a JSON object.
func withCaveats(result json.RawMessage, warnings ...string) json.RawMessage {
	var object map[string]json.RawMessage
	if len(warnings) == 0 || json.Unmarshal(result, &object) != nil {
		return result
	}
	var earlier []string
	_ = json.Unmarshal(object[caveatsKey], &earlier) // there may be none
	object[caveatsKey] = encode(append(earlier, warnings...))
	return encode(object)
}
