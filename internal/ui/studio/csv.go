package studio

import (
	"bytes"
	"encoding/base64"
	"net/url"

	"github.com/hapi/hapi/internal/base/text"
	"github.com/hapi/hapi/internal/edit/stats"
	"github.com/hapi/hapi/internal/op"
)

// csvOut serves the rows of a list, with its filters and order, for a spreadsheet.
func (q *request) csvOut(l *listing) error {
	if l.Problem != nil {
		return l.Problem
	}
	columns, err := l.schema.Columns(q.query["keys"])
	if err != nil {
		return err
	}
	table := stats.Table{Kind: l.schema.Kind, Columns: columns, Rows: l.rows}
	// Excel takes a file for UTF-8 only if it has the mark.
	b := bytes.NewBufferString(text.MarkUTF8)
	if err := table.WriteCSV(b); err != nil {
		return err
	}
	q.attach(string(table.Kind) + "s.csv")
	return q.send("text/csv; charset=utf-8", b.Bytes())
}

// csvIn previews what a spreadsheet would change, and then changes it.
// It has the list's address, since a refusal and Back both load a preview's address again.
func (q *request) csvIn() error {
	_, kind, err := q.catalogKind()
	if err != nil {
		return err
	}
	data, err := q.postedSheet()
	if err != nil {
		return err
	}
	fields := url.Values{"sheet": {base64.StdEncoding.EncodeToString(data)}, "sheet_wins": {q.r.PostFormValue("sheet_wins")}}
	return propose(q, op.Import, proposal{fields: fields, back: "/defs/" + string(kind) + "s"}, func(in *op.ImportIn) error {
		in.Kind, in.Path, in.From = string(kind), "the spreadsheet", bytes.NewReader(data)
		return nil
	})
}

// postedSheet returns the file that was chosen, or its bytes as the preview's form carries them.
func (q *request) postedSheet() ([]byte, error) {
	if carried := q.r.PostFormValue("sheet"); carried != "" {
		return base64.StdEncoding.DecodeString(carried)
	}
	files, err := q.chosenFiles("files")
	if err != nil {
		return nil, err
	}
	return files[0].Data, nil
}
