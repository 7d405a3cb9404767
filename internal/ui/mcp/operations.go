package mcp

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/google/jsonschema-go/jsonschema"
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/hapi/hapi/internal/op"
)

const defaultLimit, maxLimit = 50, 1000

// addOperation derives a tool from an operation. It has no output schema: those would be most of the list of tools.
func (s *Server) addOperation(o op.Any) {
	info := o.About()
	tool := &mcp.Tool{Name: info.Tool, Description: info.Short + ".", InputSchema: inputSchema(o.Fields()), Annotations: &mcp.ToolAnnotations{
		ReadOnlyHint:   info.Effect == op.Reads,
		IdempotentHint: info.Effect != op.Writes,
		OpenWorldHint:  new(false),
	}}
	if info.Effect != op.Reads { // it means nothing otherwise
		tool.Annotations.DestructiveHint = new(info.Effect != op.Creates)
	}
	mcp.AddTool(s.mcp, tool, func(ctx context.Context, _ *mcp.CallToolRequest, arguments map[string]json.RawMessage) (*mcp.CallToolResult, any, error) {
		defer s.scope.release()
		in, err := readInput(o, arguments)
		if err != nil {
			return nil, nil, err
		}
		return s.run(ctx, o, in)
	})
}

// readInput refuses an unknown key at any depth, which the schemas do not say, as that would lengthen each of them.
func readInput(o op.Any, arguments map[string]json.RawMessage) (any, error) {
	fields := map[string]op.Field{}
	for _, f := range o.Fields() {
		if f.Key != "" {
			fields[f.Key] = f
		}
	}
	in := o.NewInput()
	for _, key := range slices.Sorted(maps.Keys(arguments)) {
		f, known := fields[key]
		if !known {
			return nil, fmt.Errorf("unknown argument %q; there are: %s", key, strings.Join(slices.Sorted(maps.Keys(fields)), ", "))
		}
		decoder := json.NewDecoder(bytes.NewReader(arguments[key]))
		decoder.DisallowUnknownFields()
		if err := decoder.Decode(f.Pointer(in)); err != nil {
			return nil, fmt.Errorf("%s: %w", key, err)
		}
	}
	return in, nil
}

func inputSchema(fields []op.Field) *jsonschema.Schema {
	schema := &jsonschema.Schema{Type: "object", Properties: map[string]*jsonschema.Schema{}}
	for _, f := range fields {
		if f.Key == "" {
			continue
		}
		property, err := jsonschema.ForType(f.Type, nil)
		if err != nil {
			panic(err) // as the SDK does for a type that has no schema
		}
		simplify(property)
		if !f.Evident {
			property.Description = f.HelpWith("")
		}
		if f.Default != "" {
			property.Description += " (default " + f.Default + ")"
		}
		schema.Properties[f.Key], schema.PropertyOrder = property, append(schema.PropertyOrder, f.Key)
		if f.KeyRequired {
			schema.Required = append(schema.Required, f.Key)
		}
	}
	return schema
}

// simplify gives each part of a schema one type, since some hosts refuse a list of them. Unknown keys are left to [readInput].
func simplify(s *jsonschema.Schema) {
	if s == nil {
		return
	}
	if len(s.Types) == 2 && s.Types[0] == "null" {
		s.Type, s.Types = s.Types[1], nil
	}
	if s.AdditionalProperties != nil && s.AdditionalProperties.Not != nil {
		s.AdditionalProperties = nil
	}
	simplify(s.Items)
	simplify(s.AdditionalProperties)
	for _, property := range s.Properties {
		simplify(property)
	}
}

func (s *Server) run(ctx context.Context, o op.Any, in any) (*mcp.CallToolResult, any, error) {
	paging := new(op.Paging)
	if paged, ok := in.(interface{ Paged() *op.Paging }); ok {
		paging = paged.Paged()
		if paging.Offset < 0 || paging.Limit < 0 {
			return nil, nil, fmt.Errorf("offset and limit cannot be negative; limit goes from 1 to %d", maxLimit)
		}
		paging.Limit = min(cmp.Or(paging.Limit, defaultLimit), maxLimit)
	}
	for {
		c := &host{scope: s.scope}
		out, err := o.RunAny(ctx, c, in)
		if err != nil {
			return nil, nil, errors.New(strings.Join(append(c.caveats, err.Error()), "\n"))
		}
		result, err := json.Marshal(out)
		if err != nil {
			return nil, nil, err
		}
		result = withCaveats(result, c.caveats...)
		// A page that was cut afterwards would no longer end at its next_offset, so a shorter one is asked for.
		if len(result) > op.PageBytes && paging.Limit > 1 {
			paging.Limit = max(1, min(paging.Limit/2, paging.Limit*op.PageBytes/len(result)))
			continue
		}
		var content []mcp.Content
		if pictured, ok := out.(interface{ PNG() []byte }); ok && pictured.PNG() != nil {
			content = append(content, &mcp.ImageContent{Data: pictured.PNG(), MIMEType: "image/png"})
		}
		return &mcp.CallToolResult{Content: append(content, &mcp.TextContent{Text: string(result)})}, json.RawMessage(result), nil
	}
}
