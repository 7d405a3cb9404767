//go:build !purego

package deflate

// UseAssembly lets a test compare the assembly with the portable loops.
var UseAssembly = &useAssembly
