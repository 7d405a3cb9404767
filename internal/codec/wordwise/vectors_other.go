//go:build !amd64 || purego

package wordwise

func positionVectors([]byte, int64, byte) int { return 0 }

func scrambleVectors([]byte, int64) int { return 0 }

func unscrambleVectors([]byte, int64) int { return 0 }

func sumVectors([]byte) (n int, sum, weighted uint64) { return 0, 0, 0 }
