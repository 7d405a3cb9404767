package convert

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/hapi/hapi/asset/cob"
	"github.com/hapi/hapi/asset/gaf"
	"github.com/hapi/hapi/asset/model"
	"github.com/hapi/hapi/internal/art/scene"
	"github.com/hapi/hapi/internal/base/names"
	"github.com/hapi/hapi/internal/game"
	"github.com/hapi/hapi/internal/game/catalog"
	"github.com/hapi/hapi/internal/game/mesh"
	"github.com/hapi/hapi/internal/game/script"
	"github.com/hapi/hapi/script/vm"
	"github.com/hapi/hapi/vfs"
)

const (
	// settlingTicks is how long a new unit is given to come to rest.
	settlingTicks = 10 * gaf.TicksPerSecond
	// longestRecording is where a motion is cut off that neither ends nor repeats.
	longestRecording = 20 * gaf.TicksPerSecond
)

// puppet is a model that its script moves.
type puppet struct {
	model   *model.Model
	machine *vm.Machine
	body    *script.Body
}

// newPuppet returns a unit that has been created, and has had time to take up its stance.
func newPuppet(m *model.Model, s *cob.Script) (*puppet, error) {
	u := vm.NewUnit(s, 1)
	p := &puppet{model: m, machine: u.Machine, body: script.Fit(u, m)}
	err := p.machine.Create()
	for tick := 0; tick < settlingTicks && err == nil && !p.machine.Idle(); tick++ {
		err = p.machine.Tick()
	}
	return p, err
}

func (p *puppet) poses() []mesh.Pose {
	poses := make([]mesh.Pose, len(p.model.Pieces))
	for i := range poses {
		poses[i] = p.body.Pose(i)
	}
	return poses
}

// stance returns how a unit stands once it is built: with its flares hidden, for one.
func stance(m *model.Model, compiled []byte) ([]mesh.Pose, error) {
	s, err := cob.Decode(compiled)
	if err != nil {
		return nil, err
	}
	p, err := newPuppet(m, s)
	if err != nil {
		return nil, err
	}
	return p.poses(), nil
}

// scriptOf finds the script of the unit that is named as the model is, or else of the first that has the model.
func (c *Converter) scriptOf(l vfs.Layer) ([]byte, error) {
	defs, err := c.Renderer.Catalog()
	if err != nil {
		return nil, err
	}
	stem := names.Stem(l.Name())
	units := []string{stem}
	for _, d := range defs.All(catalog.Unit) {
		if names.Equal(game.Stem(d.Model()), stem) {
			units = append(units, d.Name)
		}
	}
	for _, unit := range units {
		if found, ok := defs.FS.Winner(game.Scripts.Path(defs.FS.Profile(), unit)); ok {
			return script.ReadLayer(found)
		}
	}
	return nil, fmt.Errorf("no unit with a script has the model %s; name the script to run", l.Name())
}

func (c *Converter) animations(ctx context.Context, l vfs.Layer, m *model.Model, o ExportOptions) (list []scene.Animation, err error) {
	const mostPieces = 1000
	if len(m.Pieces) > mostPieces {
		return nil, fmt.Errorf("more than the limit of %d pieces to animate", mostPieces)
	}
	calls, err := script.ParseCalls(o.Animate)
	if err != nil {
		return nil, err
	}
	if o.Script == nil {
		o.Script, err = c.scriptOf(l)
		if err != nil {
			return nil, err
		}
	}
	s, err := cob.Decode(o.Script)
	if err != nil {
		return nil, fmt.Errorf("the script: %w", err)
	}
	for _, call := range calls {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		frames, err := c.bake(m, s, call)
		if err != nil {
			return nil, fmt.Errorf("cannot animate %s: %w", call.Function, err)
		}
		a := scene.Animation{Name: call.Function, FramesPerSecond: gaf.TicksPerSecond}
		for _, poses := range frames {
			a.Frames = append(a.Frames, placements(m, poses))
		}
		list = append(list, a)
	}
	return list, nil
}

var errStill = errors.New("it moves, shows and hides nothing; it may need arguments, as in AimPrimary(<45>, <10>)")

// bake returns the poses of each tick of a call. A walk is left to the script's own
// StartMoving, since most do nothing until that has set a variable.
func (c *Converter) bake(m *model.Model, s *cob.Script, call script.Call) ([][]mesh.Pose, error) {
	const startMoving = "StartMoving"
	var functions []string
	for _, f := range s.Functions {
		functions = append(functions, f.Name)
	}
	function := call.Function
	if i := slices.IndexFunc(functions, func(name string) bool { return names.Equal(name, function) }); i >= 0 && !slices.Contains(functions, function) {
		function = functions[i]
	}
	walks := slices.ContainsFunc(functions, func(name string) bool { return names.HasPrefix(name, "walk") })
	if walks && names.Equal(function, "walk") && slices.Contains(functions, startMoving) {
		frames, err := c.record(m, s, startMoving, nil)
		if !errors.Is(err, errStill) {
			return frames, err
		}
	}
	if !slices.Contains(functions, function) {
		return nil, fmt.Errorf("the script has no such function; it has %s", strings.Join(functions, ", "))
	}
	return c.record(m, s, function, call.Arguments)
}

func (c *Converter) record(m *model.Model, s *cob.Script, function string, arguments []int32) ([][]mesh.Pose, error) {
	p, err := newPuppet(m, s)
	if err != nil {
		return nil, err
	}
	frames := [][]mesh.Pose{p.poses()}
	if _, err := p.machine.Start(function, arguments...); err != nil {
		return nil, err
	}
	for len(frames) <= longestRecording && !p.machine.Idle() {
		if err := p.machine.Tick(); err != nil {
			return nil, err
		}
		frames = append(frames, p.poses())
	}
	recorded := len(frames)
	for len(frames) > 1 && slices.Equal(frames[len(frames)-1], frames[len(frames)-2]) {
		frames = frames[:len(frames)-1]
	}
	if len(frames) == 1 {
		return nil, errStill
	}
	if cameToRest := recorded <= longestRecording || len(frames) < recorded*3/4; cameToRest {
		return frames, nil
	}
	if period := periodOf(frames); period > 0 {
		return frames[len(frames)-1-period:], nil
	}
	c.Notes.Addf("%s neither ends nor repeats, so it is cut off after %d seconds", function, longestRecording/gaf.TicksPerSecond)
	return frames, nil
}

// periodOf returns after how many ticks the later half of a motion repeats, or 0.
func periodOf(frames [][]mesh.Pose) int {
	late := frames[len(frames)/2:]
	for period := 1; period <= len(late)/2; period++ {
		if slices.EqualFunc(late[period:], late[:len(late)-period], slices.Equal) {
			return period
		}
	}
	return 0
}

// placements puts poses on glTF's axes, whose x is the script's negated.
func placements(m *model.Model, poses []mesh.Pose) []scene.Placement {
	list := make([]scene.Placement, len(poses))
	for i, pose := range poses {
		q := pose.Rotation()
		list[i] = scene.Placement{
			Offset: flip(mesh.FromModel(m.Pieces[i].Offset).Add(pose.Apply(mesh.Vector{}))),
			// A mirror keeps the turn about its own axis, and reverses the other two.
			Rotation: mesh.Rotation{0 - q[0], 0 - q[1], q[2], q[3]},
			// A point has nothing to hide, and should stay where it is.
			Hidden: pose.Hidden && len(m.Pieces[i].Vertices) > 2,
		}
		// The game still draws a hidden piece's children, which glTF would hide with it.
		for up := m.Pieces[i].Parent; up != model.None && !pose.Hidden; up = m.Pieces[up].Parent {
			list[up].Hidden = false
		}
	}
	return list
}
