package main

import (
	"io"
	"net/http"
	"strings"

	"github.com/hapi/hapi/internal/testkit"
)

// site is a running studio, visited without a browser. Its address ends in a slash.
type site struct {
	user
	address string
}

// send follows redirections, and fails unless the last answer is 200.
func (s site) send(method, route, body string) string {
	s.Helper()
	request := testkit.Must(http.NewRequestWithContext(s.Context(), method, s.address+route, strings.NewReader(body)))
	response, err := http.DefaultClient.Do(request)
	testkit.Check(err)
	defer response.Body.Close()
	answer := string(testkit.Must(io.ReadAll(response.Body)))
	if response.StatusCode != http.StatusOK {
		s.Fatalf("%s %s gives %s: %.1500s", method, route, response.Status, answer)
	}
	return answer
}

func (s site) get(route string) string {
	s.Helper()
	return s.send(http.MethodGet, route, "")
}

func (u user) wantNot(text string, words ...string) {
	u.Helper()
	for _, word := range words {
		if strings.Contains(text, word) {
			u.Errorf("%q is in:\n%.1500s", word, text)
		}
	}
}
