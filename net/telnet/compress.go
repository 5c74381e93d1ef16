package telnet

import (
	"bytes"
	"compress/flate"
	"hash"
	"hash/adler32"
	"sync"
)

const (
	zlibHeader = "\x78\x01"
	// finalBlock is an empty stored block that is marked as the last.
	finalBlock = "\x01\x00\x00\xff\xff"
)

// deflaters lends compressors for one write at a time. Each holds over a
// megabyte, far too much for a connection to keep.
type deflaters struct{ pool sync.Pool }

// deflate is data as blocks that refer to nothing before them, ending in a sync flush.
func (d *deflaters) deflate(data []byte) []byte {
	// None of these calls can fail: the level is valid and the writer is a buffer.
	var blocks bytes.Buffer
	deflater, ok := d.pool.Get().(*flate.Writer)
	if ok {
		deflater.Reset(&blocks)
	} else {
		deflater, _ = flate.NewWriter(&blocks, flate.BestSpeed)
	}
	_, _ = deflater.Write(data)
	_ = deflater.Flush()
	d.pool.Put(deflater)
	return blocks.Bytes()
}

// compressor is one connection's MCCP2 stream. It writes zlib's framing itself, so that the deflaters can be shared.
type compressor struct {
	deflaters *deflaters
	checksum  hash.Hash32 // nil outside a stream
}

// encode turns what was taken from the queue into what goes on the wire.
func (c *compressor) encode(taken []byte) []byte {
	switch {
	case string(taken) == compressionStart:
		c.checksum = adler32.New()
		return []byte(compressionStart + zlibHeader)
	case string(taken) == compressionEnd:
		trailer := c.checksum.Sum([]byte(finalBlock))
		c.checksum = nil
		return trailer
	case c.checksum == nil:
		return taken
	}
	_, _ = c.checksum.Write(taken) // a hash never fails
	return c.deflaters.deflate(taken)
}
