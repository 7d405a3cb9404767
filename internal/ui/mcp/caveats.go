package mcp

import (
	"encoding/json"
)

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
