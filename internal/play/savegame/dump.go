package savegame

import (
	"context"
	"encoding/json"
	"fmt"

	"github.com/hapi/hapi/internal/base/names"
	"github.com/hapi/hapi/internal/store/extract"
	"github.com/hapi/hapi/internal/store/tree"
)

// Dump writes the bank into the folder target: accounts.json, and each box as ACCOUNT/BOX.bin.
// Files that exist are skipped unless overwrite is set.
func (b *Bank) Dump(ctx context.Context, target string, overwrite bool) (*extract.Extracted, error) {
	accounts, err := json.MarshalIndent(b, "", "  ")
	if err != nil {
		return nil, err
	}
	files := []tree.File{tree.FromBytes("accounts.json", append(accounts, '\n'))}
	for _, a := range b.Accounts {
		folder := fileName(a.Name)
		for _, box := range a.Boxes {
			name := fileName(box.Name)
			if box.Number != nil {
				name = fmt.Sprint(*box.Number)
			}
			files = append(files, tree.FromBytes(folder+"/"+name+".bin", box.Data))
		}
	}
	return extract.To(ctx, tree.Listing{Files: files}, target, extract.Options{Source: target, Force: overwrite, WindowsNames: true})
}

// fileName is short enough for any disk, at three bytes a character.
func fileName(name string) string { return names.MakePlain(fmt.Sprintf("%.64s", name)) }
