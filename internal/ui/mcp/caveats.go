package mcp

import (
	"encoding/json"
	"reflect"

	"github.com/google/jsonschema-go/jsonschema"
)

// caveatsKey is in any result that needs a warning. Some clients read nothing but the structured result.
const caveatsKey = "caveats"

// resultSchema describes Out with its caveats. Strict clients refuse a key that is not declared.
func resultSchema[Out any]() *jsonschema.Schema {
	t := reflect.TypeFor[Out]()
	if t.Kind() == reflect.Pointer {
		t = t.Elem()
	}
	schema, err := jsonschema.ForType(t, nil)
	if err != nil {
		panic(err) // as the SDK does for a type that has no schema
	}
	if schema.Properties == nil {
		schema.Properties = map[string]*jsonschema.Schema{}
	}
	schema.Properties[caveatsKey] = &jsonschema.Schema{Type: "array", Items: &jsonschema.Schema{Type: "string"}}
	return schema
}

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
