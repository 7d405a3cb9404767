package install

import "golang.org/x/sys/windows/registry"

// registered returns Steam's folder and those of GOG's games, as the registry has them.
func registered() (steams, games []string) {
	value := func(root registry.Key, path, name string) []string {
		key, err := registry.OpenKey(root, path, registry.QUERY_VALUE|registry.WOW64_32KEY)
		if err != nil {
			return nil
		}
		defer key.Close()
		text, _, err := key.GetStringValue(name)
		if err != nil {
			return nil
		}
		return []string{text}
	}
	steams = value(registry.CURRENT_USER, `Software\Valve\Steam`, "SteamPath")
	const gog = `Software\GOG.com\Games`
	key, err := registry.OpenKey(registry.LOCAL_MACHINE, gog, registry.ENUMERATE_SUB_KEYS|registry.WOW64_32KEY)
	if err != nil {
		return steams, nil
	}
	defer key.Close()
	ids, _ := key.ReadSubKeyNames(0) // what was read counts
	for _, id := range ids {
		games = append(games, value(registry.LOCAL_MACHINE, gog+`\`+id, "path")...)
	}
	return steams, games
}
