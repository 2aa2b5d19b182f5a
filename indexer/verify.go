package indexer

import (
	"encoding/binary"
	"fmt"
	"hash/crc32"
	"io"
	"os"
	"path/filepath"
	"time"

	segment "github.com/blevesearch/scorch_segment_api/v2"
)

// sealFile is written when the index is closed. Segments older than it are as
// Bleve left them, which spares a quick command from reading them all.
const sealFile = "sealed"

func (x *Index) seal() error {
	return os.WriteFile(filepath.Join(x.dir, sealFile), nil, 0o600)
}

// verifySegments checks the checksum that ends each segment. Bleve never does.
func (x *Index) verifySegments() error {
	var sealed time.Time
	if info, err := os.Stat(filepath.Join(x.dir, sealFile)); err == nil {
		sealed = info.ModTime()
	}
	snapshot, err := x.snapshot()
	if err != nil {
		return err
	}
	defer snapshot.Close()
	for _, s := range snapshot.Segments() {
		if file, ok := s.Segment().(segment.PersistedSegment); ok {
			if err := verifySegment(file.Path(), sealed); err != nil {
				return err
			}
		}
	}
	return nil
}

func verifySegment(path string, sealed time.Time) error {
	f, err := os.Open(filepath.Clean(path))
	if err != nil {
		return err
	}
	defer f.Close()
	info, err := f.Stat()
	if err != nil || info.ModTime().Before(sealed) {
		return err
	}
	sum := crc32.NewIEEE()
	if _, err := io.CopyN(sum, f, info.Size()-crc32.Size); err != nil {
		return err
	}
	var want uint32
	if err := binary.Read(f, binary.BigEndian, &want); err != nil {
		return err
	}
	if sum.Sum32() != want {
		return fmt.Errorf("segment %s is damaged", filepath.Base(path))
	}
	return nil
}
