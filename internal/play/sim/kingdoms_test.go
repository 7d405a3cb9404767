package sim

import (
	"testing"

	"github.com/hapi/hapi/asset/model"
	"github.com/hapi/hapi/hpi"
	"github.com/hapi/hapi/internal/game/catalog"
	"github.com/hapi/hapi/internal/testkit"
	"github.com/hapi/hapi/vfs"
)

func TestAKingdomsWeaponMayStandInsideItsUnit(t *testing.T) {
	files := append(unit("A", "", "")[2:], "objects3d/A.3do", string(testkit.Must(model.Encode(testModel()))),
		"units/A.fbi", "[UNITINFO]\n{\nunitname=A;\nmaxdamage=9;\n[WEAPON2]\n{\nname=Sling;\n}\n}\n[WEAPON1]\n{\nrange=5;\n}\n")
	dir := testkit.Folder(t, "data.hpi", string(testkit.Pack(hpi.Defaults(hpi.V2), files...)))
	f := testkit.Must(vfs.Mount(t.Context(), dir, vfs.Options{Profile: testkit.Must(vfs.LoadProfile("takingdoms"))}))
	defer f.Close()
	w := testkit.Must(NewLibrary(testkit.Must(catalog.Load(t.Context(), f))).Unit("A")).Weapons
	if w[0] == nil || w[0].Name != "WEAPON1" || w[1] == nil || w[1].Name != "Sling" || w[2] != nil {
		t.Errorf("it has %v", w)
	}
}
