package vm_test

import (
	"fmt"
	"log"

	"github.com/hapi/hapi/script/bos"
	"github.com/hapi/hapi/script/vm"
)

func Example() {
	compiled := bos.Compile(bos.Source{Text: `
		piece turret;
		AimPrimary(heading, pitch)
		{
			turn turret to y-axis heading speed 15000;
			wait-for-turn turret around y-axis;
			return (TRUE);
		}`}, bos.Options{})
	if err := compiled.Err(); err != nil {
		log.Fatal(err)
	}
	m := vm.NewUnit(compiled.Script, 1).Machine
	if err := m.Create(); err != nil {
		log.Fatal(err)
	}
	aim, err := m.Start("AimPrimary", 5000, 0)
	if err != nil {
		log.Fatal(err)
	}
	for !aim.Ended {
		if err := m.Tick(); err != nil {
			log.Fatal(err)
		}
	}
	fmt.Println("tick", m.Ticks(), "angle", m.Pieces[0].Angle, "returned", aim.Value)
	// Output: tick 11 angle [0 5000 0] returned 1
}

// wounded answers one port, and leaves the rest to a unit that stands alone.
type wounded struct{ *vm.Unit }

func (w wounded) Get(port int32, arguments [4]int32) int32 {
	const health = 4
	if port == health {
		return 25
	}
	return w.Unit.Get(port, arguments)
}

func ExampleHost() {
	compiled := bos.Compile(bos.Source{Text: "Damage(percent) { percent = 100 - (get HEALTH); }"}, bos.Options{})
	if err := compiled.Err(); err != nil {
		log.Fatal(err)
	}
	unit := vm.NewUnit(compiled.Script, 1)
	unit.Machine = vm.New(compiled.Script, wounded{unit})
	cells, err := unit.Machine.Query("Damage", 0)
	fmt.Println(cells[0], err)
	// Output: 75 <nil>
}
