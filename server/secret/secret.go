// Package secret turns secrets into forms that are safe to store.
package secret

import (
	"crypto/aes"
	"crypto/cipher"
	"crypto/hkdf"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
)

// Digest returns the name to store a random token under. It recognises the
// token without revealing it.
func Digest(token string) string {
	sum := sha256.Sum256([]byte(token))
	return hex.EncodeToString(sum[:])
}

// Seal encrypts and authenticates data. The key's Digest does not open it.
func Seal(key string, data []byte) ([]byte, error) {
	box, err := newBox(key)
	if err != nil {
		return nil, err
	}
	return box.Seal(nil, nil, data, nil), nil
}

// Open reverses Seal, and fails for any other key.
func Open(key string, sealed []byte) ([]byte, error) {
	box, err := newBox(key)
	if err != nil {
		return nil, err
	}
	return box.Open(nil, nil, sealed, nil)
}

func newBox(key string) (cipher.AEAD, error) {
	const aes256 = 32
	derived, err := hkdf.Key(sha256.New, []byte(key), nil, "precedent seal", aes256)
	if err != nil {
		return nil, fmt.Errorf("deriving a key: %w", err)
	}
	block, err := aes.NewCipher(derived)
	if err != nil {
		return nil, fmt.Errorf("preparing a cipher: %w", err)
	}
	return cipher.NewGCMWithRandomNonce(block)
}
