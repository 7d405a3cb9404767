package main

import (
	"bytes"
	_ "embed"
	"image/png"
	"os"

	"github.com/tc-hib/winres"
	versioninfo "github.com/tc-hib/winres/version"
)

// iconPNG is the studio's icon.svg at 256 pixels.
//
//go:embed icon.png
var iconPNG []byte

// addResources gives a Windows program its icon, its version information and a manifest that allows long paths.
func addResources(program, version string) error {
	picture, err := png.Decode(bytes.NewReader(iconPNG))
	if err != nil {
		return err
	}
	icon, err := winres.NewIconFromResizedImage(picture, nil)
	if err != nil {
		return err
	}
	var resources winres.ResourceSet
	if err := resources.SetIcon(winres.ID(1), icon); err != nil {
		return err
	}
	var info versioninfo.Info
	for key, value := range map[string]string{
		versioninfo.ProductName:      "hapi",
		versioninfo.FileDescription:  "hapi, for the archives and mods of Total Annihilation",
		versioninfo.OriginalFilename: "hapi.exe",
	} {
		if err := info.Set(versioninfo.LangDefault, key, value); err != nil {
			return err
		}
	}
	info.SetFileVersion(version)
	info.SetProductVersion(version)
	resources.SetVersionInfo(info)
	resources.SetManifest(winres.AppManifest{Compatibility: winres.Win10AndAbove, LongPathAware: true})

	plain, err := os.ReadFile(program)
	if err != nil {
		return err
	}
	var whole bytes.Buffer
	if err := resources.WriteToEXE(&whole, bytes.NewReader(plain)); err != nil {
		return err
	}
	return os.WriteFile(program, whole.Bytes(), 0o777)
}
