package extract

import (
	"errors"
	"slices"
	"strings"

	"github.com/hapi/hapi/internal/base/safefile"
)

var errDrafts = errors.New("it leads to the folder in which hapi keeps unfinished files")

// publish puts the drafted folders in place. onDisk and errs are by file, and errs gains those that cannot be moved.
func (l *layout) publish(onDisk []string, errs []error) {
	byTop := map[string][]*outFolder{}
	for _, dir := range l.order {
		if dir.drafted && dir.err == nil {
			top, _, _ := strings.Cut(dir.path, "/")
			byTop[top] = append(byTop[top], dir)
		}
	}
	// What has failed is removed at once, unless another program holds it.
	isTorn := func(file int) bool {
		if errs[file] == nil {
			return false
		}
		_, err := l.root.Lstat(safefile.Draft(onDisk[file]))
		return err == nil
	}
	hasTorn := func(dir *outFolder) bool { return slices.ContainsFunc(dir.files, isTorn) }
	for top, dirs := range byTop {
		if !slices.ContainsFunc(dirs, hasTorn) && l.drafts.MoveFolder(top) {
			continue
		}
		for _, dir := range dirs {
			if l.drafts.Is(top) {
				dir.err = errDrafts
			} else {
				dir.err = l.root.MkdirAll(dir.path, 0o777)
			}
			for _, file := range dir.files {
				if errs[file] == nil {
					errs[file] = dir.err
				}
				if errs[file] == nil {
					errs[file] = l.drafts.MoveFile(onDisk[file])
				}
			}
		}
	}
}
