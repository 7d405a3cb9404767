package studio

import (
	"cmp"
	"slices"
	"strings"

	"github.com/hapi/hapi/internal/base/names"
	"github.com/hapi/hapi/internal/edit/stats"
	"github.com/hapi/hapi/internal/game/catalog"
	"github.com/hapi/hapi/internal/game/install"
)

// place is a page, or an action on one.
type place struct {
	Title, Link, About string
	// Section is the [frame.Section] of its pages. It is empty for one that only the search lists.
	Section string
	// needsFolder is set if a lone archive has no such page.
	needsFolder bool
}

// placeGroup is a menu at the top of every page.
type placeGroup struct {
	Title  string
	Places []place
}

var placeGroups = []placeGroup{
	{Title: "Install", Places: []place{
		{Title: "Home", Link: "/", Section: "home", About: "What the game mounts, and what is wrong"},
		{Title: "Add-ons", Link: "/mods", Section: "mods", About: "Enable, disable, add and compare them", needsFolder: true},
		{Title: "Check", Link: "/check", Section: "check", About: "Every finding, with its fix"},
		{Title: "Conflicts", Link: "/conflicts", Section: "conflicts", About: "Who overrides whom"},
		{Title: "Saves", Link: "/saves", Section: "saves", About: "Saved games", needsFolder: true},
		{Title: "Setup", Link: "/setup", Section: "setup", About: "Choose the game's folder and its engine"},
		{Title: "Fix all", Link: "/action/fix", About: "Mend each clash that has one sure repair"},
	}},
	{Title: "Browse", Places: []place{
		{Title: "Units", Link: "/defs/units", Section: "units", About: "Compare, clone, rename and edit them"},
		{Title: "Weapons", Link: "/defs/weapons", Section: "weapons", About: "Damage, range and IDs"},
		{Title: "Features", Link: "/defs/features", Section: "features", About: "Trees, wrecks and deposits"},
		{Title: "Maps", Link: "/defs/maps", Section: "maps", About: "For skirmish and for missions"},
		{Title: "Files", Link: "/files", Section: "files", About: "All that the game would load"},
	}},
	{Title: "Make", Places: []place{
		{Title: "Workspace", Link: "/workspace", Section: "workspace", About: "Your mod: its files, undo, redo and export"},
		{Title: "Map editor", Link: "/mapping", Section: "mapping", About: "Start a new map, or open one"},
		{Title: "Campaigns", Link: "/campaigns", Section: "campaigns", About: "Make missions, and order them"},
		{Title: "Computer player", Link: "/ai", Section: "ai", About: "The weights and limits of AI profiles"},
		{Title: "History", Link: "/workspace/history", About: "The changes that can be undone"},
		{Title: "Export mod", Link: "/export", About: "Pack the workspace into an archive"},
		{Title: "Build a source tree", Link: "/build", About: "Compile and pack a folder"},
		{Title: "Merge add-ons", Link: "/actions#merge", About: "Make one pack of several"},
		{Title: "Set values", Link: "/actions#set", About: "Change or scale a key of many definitions"},
		{Title: "Port units", Link: "/actions#port", About: "Take units from another install"},
		{Title: "Add a side", Link: "/actions#side", About: "Copy a side with its interface"},
		{Title: "Colour tables", Link: "/actions#tables", About: "Make them from the palette"},
	}},
	{Title: "Try", Places: []place{
		{Title: "Sandbox", Link: "/field", Section: "field", About: "Put units on a field, and give orders"},
		{Title: "Duel", Link: "/duel", Section: "duel", About: "Which army wins, and how surely"},
	}},
}

// Menus returns the groups, with the pages that the install has.
func (f frame) Menus() []placeGroup {
	groups := slices.Clone(placeGroups)
	for i, group := range groups {
		groups[i].Places = slices.DeleteFunc(slices.Clone(group.Places), func(p place) bool { return p.Section == "" || p.needsFolder && f.Alone })
	}
	return groups
}

// Holds reports whether one of the group's pages has a section.
func (g placeGroup) Holds(section string) bool {
	return slices.ContainsFunc(g.Places, func(p place) bool { return p.Section == section })
}

// found is what the search has of one kind. More leads to the rest.
type found struct {
	Title, More string
	Count       int
	Places      []place
}

// search looks for all the words in the pages, the definitions, the archives and the files.
func (q *request) search(c *catalog.Catalog) error {
	typed := strings.TrimSpace(q.query.Get("q"))
	wanted := strings.Fields(strings.ToLower(typed))
	page := struct {
		Typed string
		Found []found
	}{Typed: typed}
	add := func(title, more string, places []place) {
		places = slices.DeleteFunc(places, func(p place) bool {
			text := strings.ToLower(p.Title + " " + p.About)
			return slices.ContainsFunc(wanted, func(word string) bool { return !strings.Contains(text, word) })
		})
		rank := func(p place) int {
			switch {
			case names.Equal(p.Title, typed), names.Equal(p.About, typed):
				return 0
			case names.HasPrefix(p.Title, typed):
				return 1
			}
			return 2
		}
		slices.SortStableFunc(places, func(a, b place) int { return rank(a) - rank(b) })
		const most = 12
		if len(places) > 0 {
			page.Found = append(page.Found, found{Title: title, More: more, Count: len(places), Places: places[:min(most, len(places))]})
		}
	}
	var places, archives, files []place
	for _, group := range placeGroups {
		places = append(places, group.Places...)
	}
	add("Pages and actions", "", places)
	if typed == "" {
		return q.render("search", "Search", page)
	}
	for _, kind := range []catalog.Kind{catalog.Unit, catalog.Map, catalog.Weapon, catalog.Feature} {
		var defs []place
		for _, d := range c.Winners(kind) {
			defs = append(defs, place{Title: cmp.Or(d.Title(), d.Name), About: d.Name, Link: defLink(kind, d.Name)})
		}
		add(stats.Heading(kind), link("/defs/"+string(kind)+"s", "q", typed), defs)
	}
	listed := install.ListArchives(q.view.FS)
	for _, m := range listed.Mounted {
		archives = append(archives, place{Title: m.Name, Link: sourceLink(m.Name)})
	}
	for _, s := range listed.Skipped {
		archives = append(archives, place{Title: s.Name, Link: sourceLink(s.Name), About: "not mounted"})
	}
	add("Archives", link("/mods", "q", typed), archives)
	for _, l := range q.view.FS.List(".", true) {
		if strings.Contains(strings.ToLower(l.Path()), wanted[0]) {
			files = append(files, place{Title: l.Name(), About: l.Path(), Link: link("/file", "path", l.Path())})
		}
	}
	add("Files", link("/files", "q", typed), files)
	return q.render("search", "Search", page)
}
