package mcp

import (
	"context"
	"fmt"

	"github.com/hapi/hapi/internal/base/remedy"
	"github.com/hapi/hapi/internal/edit/addon"
	"github.com/hapi/hapi/internal/game/install"
	"github.com/hapi/hapi/internal/loadout"
	"github.com/hapi/hapi/internal/store/compare"
)

func (s *Server) addPlayerTools() {
	addViewTool(s, "mods_list", "List the install's add-ons, enabled or not.", listMods)
	addTool(s, "mods_enable", replaces, "Turn add-ons on by moving them into the game's folder, and say what that breaks.", s.switchMods(addon.Enable))
	addTool(s, "mods_disable", replaces, "Turn add-ons off by moving them into a subfolder, and say what that breaks.", s.switchMods(addon.Disable))
	addTool(s, "mods_add", writes, "Copy archives into the game's folder, and say what that breaks.", s.addMods)
	addTool(s, "mods_undo", writes, "Take back the latest mods_enable, mods_disable or mods_add.", func(ctx context.Context, in MoveArgs) (moveResult, error) {
		return s.moveMods(ctx, in, addon.Request{Action: addon.Undo})
	})
	addTool(s, "fingerprint", reads, "Hash what the install loads; with another player's saved list, name the files that differ.", s.fingerprint)
	addTool(s, "fingerprint_save", replaces, "Write the install's list of hashes, for another player, into a writable folder.", s.saveFingerprint)
}

type modsArgs struct {
	Game
	Paging
}

type modsResult struct {
	addon.Listed
	Total int `json:"total"`
	Page
}

func listMods(_ context.Context, v *loadout.Loadout, in modsArgs) (out modsResult, err error) {
	out.Listed = *addon.List(v.FS)
	out.Total = len(out.AddOns)
	out.Page, err = cut(&out.AddOns, in.Paging)
	return out, err
}

// MoveArgs are those of every tool that moves add-ons.
type MoveArgs struct {
	DryRun bool `json:"dry_run,omitempty" jsonschema:"only say what would break; do this first, and ask the user"`
	Game
}

type switchArgs struct {
	Names []string `json:"names" jsonschema:"names or globs of add-ons, from mods_list"`
	MoveArgs
}

type addModsArgs struct {
	Paths     []string `json:"paths" jsonschema:"the archives to copy in"`
	Overwrite bool     `json:"overwrite,omitempty" jsonschema:"replace an add-on of the same name, which is kept as a disabled one"`
	MoveArgs
}

type moveResult struct {
	addon.Plan
	TotalFindings int `json:"total_findings"`
}

func (s *Server) switchMods(action addon.Action) func(context.Context, switchArgs) (moveResult, error) {
	return func(ctx context.Context, in switchArgs) (moveResult, error) {
		return s.moveMods(ctx, in.MoveArgs, addon.Request{Action: action, Names: in.Names})
	}
}

func (s *Server) addMods(ctx context.Context, in addModsArgs) (moveResult, error) {
	request := addon.Request{Action: addon.Add, Overwrite: in.Overwrite}
	for _, typed := range in.Paths {
		path, err := s.scope.onDisk(ctx, Game{}, typed)
		if err != nil {
			return moveResult{}, err
		}
		request.Names = append(request.Names, path)
	}
	return s.moveMods(ctx, in.MoveArgs, request)
}

func (s *Server) moveMods(ctx context.Context, in MoveArgs, request addon.Request) (moveResult, error) {
	g, err := s.scope.game(in.GameData)
	if err != nil {
		return moveResult{}, err
	}
	// Serving an install has always meant only reading it, so moving its files takes a second consent.
	if !in.DryRun && !inAny(s.scope.writable, g.Spec.Path) {
		return moveResult{}, fmt.Errorf("this server may only read %s; set dry_run, or %s", g.Spec.Path, remedy.ServeFolder)
	}
	plan, err := addon.Prepare(ctx, g.Spec, request)
	if err != nil {
		return moveResult{}, err
	}
	if !in.DryRun {
		s.scope.release()
		if err := plan.Apply(ctx); err != nil {
			return moveResult{}, err
		}
	}
	out := moveResult{Plan: *plan, TotalFindings: len(plan.Findings)}
	out.Findings = few(plan.Findings)
	return out, nil
}

type fingerprintArgs struct {
	Compare string `json:"compare,omitempty" jsonschema:"the file in which another player saved their list"`
	Game
	Paging
}

type fingerprintResult struct {
	compare.Fingerprinted
	Match *install.Match `json:"match,omitempty"`
	Page
}

func (s *Server) fingerprint(ctx context.Context, in fingerprintArgs) (out fingerprintResult, err error) {
	hashed, mine, err := s.hashInstall(ctx, in.Game)
	if err != nil {
		return out, err
	}
	out.Fingerprinted = *hashed
	if in.Compare == "" {
		return out, nil
	}
	path, err := s.scope.onDisk(ctx, in.Game, in.Compare)
	if err != nil {
		return out, err
	}
	theirs, err := install.LoadFileList(path)
	if err != nil {
		return out, err
	}
	out.Match = mine.Compare(theirs)
	out.Match.Causes = few(out.Match.Causes)
	out.Page, err = cut(&out.Match.Differences, in.Paging)
	return out, err
}

func (s *Server) hashInstall(ctx context.Context, g Game) (*compare.Fingerprinted, *install.FileList, error) {
	view, err := s.scope.view(ctx, g)
	if err != nil {
		return nil, nil, err
	}
	return install.Fingerprint(ctx, view.FS)
}

type saveFingerprintArgs struct {
	Output    string `json:"output" jsonschema:"the file to write, such as mine.json"`
	Overwrite bool   `json:"overwrite,omitempty" jsonschema:"replace the output if it exists"`
	Game
}

type saveFingerprintResult struct {
	Output string `json:"output"`
	Hash   string `json:"hash"`
	Files  int    `json:"files"`
}

func (s *Server) saveFingerprint(ctx context.Context, in saveFingerprintArgs) (out saveFingerprintResult, err error) {
	if out.Output, err = s.scope.toWrite(in.Output); err != nil {
		return out, err
	}
	hashed, list, err := s.hashInstall(ctx, in.Game)
	if err != nil {
		return out, err
	}
	out.Hash, out.Files = hashed.Hash, hashed.Files
	return out, list.Save(ctx, out.Output, in.Overwrite)
}
