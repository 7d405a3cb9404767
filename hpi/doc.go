// Package hpi reads and writes the archives of Total Annihilation (version 1:
// .hpi, .ufo, .ccx, .gp3) and of TA: Kingdoms (version 2: .hpi, .kmp).
//
// A [Reader] offers two views of an archive. [Reader.Walk] gives every entry
// as stored, with raw names and duplicates. The [io/fs.FS] view gives what the
// game can open, under names in any letter case.
//
// The layouts below come from the community's research: Joe D's HPI notes and HPIPack,
// the byte-tactics decompilation, nanolathe, kbot, HPIZ Archiver, tak-engine and
// OpenKingdoms, at second hand. Numbers are little-endian, and 32 bits wide unless a size
// is given. The first eight bytes tell the version, and the extension never does.
//
// # Version 1
//
//	Header, 20 bytes  "HAPI", 0x00010000, the directory's end, the key, the top folder's offset
//	Folder, 8         the count of entries (negative means none), their offset
//	Entry, 9          the name's offset, a folder's or file's offset, a byte whose bit 0 means folder
//	File, 9           the data's offset, the unpacked size, a byte that is 0 for stored data
//
// Packed data is a table of chunk lengths, headers included, and then a chunk for each 65,536 bytes.
//
// The position cipher covers all but the header and the trailer. Each byte is XORed with the
// low byte of its offset, and with the key's low byte rotated left by two bits. Keys 0 and 255
// mean no cipher; tools disagree about 255, so it is never written.
//
// # Version 2
//
//	Header, 32 bytes  "HAPI", 0x00020000, the directory's offset and length, the names' offset
//	                  and length, 32, the signature's offset or 0
//	Folder, 20        the name, the first subfolder and their count, the first file and their count
//	File, 24          the name, the data's offset, the unpacked size, the stored size (0 if plain),
//	                  the date, the checksum
//
// The directory and the names are each raw or one chunk, and a packed file is one chunk of any
// size. For each byte b at index i, the checksum's bytes from low to high are the sum of b, the
// XOR of b, the sum of b XOR i and the XOR of b + i. Official archives carry a signature of 42
// bytes, which is reported but can be neither checked nor made.
//
// # Chunks and the trailer
//
// A chunk's header has 19 bytes: "SQSH", a byte of 2, the method (1 for LZ77, 2 for zlib), a byte
// that is set if it is scrambled, the payload's length, the unpacked length, and the sum of the
// payload's bytes as scrambled. Scrambling turns byte b at index i into (b XOR i) + i.
//
// zlib is a whole RFC 1950 stream. LZ77 has a tag byte for each eight items, lowest bit first.
// A 0 is a literal. A 1 is 16 bits: a slot of a 4,096-byte ring in the top twelve, and the length
// less two in the rest. The ring starts as zeros, with its cursor at 1, and slot 0 ends the stream.
//
// Both games silently skip an archive unless its last 36 bytes are
// "Copyright 1997 Cavedog Entertainment", with any four bytes for the year.
//
// # Oddities
//
//   - Of two equal names in a folder, both are listed and the last one opens, as in the game.
//     Two such folders do not merge.
//   - Shared data, an empty file marked as packed, bytes after a stream, and names that overlap
//     the directory read normally. So do a missing Adler-32 or trailer, and a checksum or date of 0.
//   - A wrong Adler-32 or version 2 checksum reads as in the game, and fails verification.
//   - A broken zlib stream or a short chunk is an error, though the game would carry on.
//   - A name that is empty, "." or "..", or holds a slash, is listed but never extracted.
//   - Folders that share their records are refused once they list more than the directory has room for.
//
// A [Writer] puts version 1's directory in Cavedog's order, shares data between equal files but
// never records, and never reads the ring's first zeros. Its DEFLATE codes always have two symbols
// or more, for the sake of old decoders.
package hpi
