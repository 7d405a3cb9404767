package disk

import (
	"fmt"

	"golang.org/x/sys/windows"
)

func identify(name string) (Identity, error) {
	f, err := Open(name)
	if err != nil {
		return Identity{}, err
	}
	defer f.Close()
	var info windows.ByHandleFileInformation
	err = windows.GetFileInformationByHandle(windows.Handle(f.Fd()), &info)
	return Identity{Volume: uint64(info.VolumeSerialNumber), Folder: fmt.Sprint(info.FileIndexHigh, info.FileIndexLow)}, err
}
