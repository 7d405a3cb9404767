// Package console prepares a terminal for escape codes.
package console
