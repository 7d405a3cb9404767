// Package fusefs shows an [io/fs.FS] to other programs as a read-only folder.
package fusefs
