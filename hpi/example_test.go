package hpi_test

import (
	"fmt"
	"io"
	"log"
	"os"
	"path/filepath"
	"testing/fstest"

	"github.com/hapi/hapi/hpi"
)

func Example() {
	dir, err := os.MkdirTemp("", "example")
	if err != nil {
		log.Fatal(err)
	}
	defer os.RemoveAll(dir)

	out, _ := os.Create(filepath.Join(dir, "mod.ufo"))
	w, _ := hpi.NewWriter(out, hpi.Defaults(hpi.V1))
	_ = w.AddFS(fstest.MapFS{"units/ARMCOM.FBI": {Data: []byte("[UNITINFO] {}")}})
	fmt.Println(w.Close(), out.Close())

	r, _ := hpi.OpenReader(out.Name())
	defer r.Close()
	_ = r.Walk(func(e *hpi.Entry) error {
		if !e.IsDir {
			fmt.Println(e.FullPath(), e.Size)
		}
		return nil
	})
	rc, _ := r.Open("units/armcom.fbi")
	defer rc.Close()
	data, _ := io.ReadAll(rc)
	fmt.Println(string(data), r.Version(), r.Mountable(hpi.TotalAnnihilation))
	// Output:
	// <nil> <nil>
	// units/ARMCOM.FBI 13
	// [UNITINFO] {} 1 <nil>
}
