// Package crypt encrypts what Heddle stores.
package crypt

import (
	"crypto/aes"
	"crypto/cipher"
	"crypto/sha256"
	"errors"
	"fmt"
	"slices"
)

// Cipher is authenticated encryption. Its methods are called concurrently, once
// for each record, and must not wait on a network: with a key service, unwrap your
// data keys when the program starts, and encrypt locally.
type Cipher interface {
	// Seal encrypts plain and binds it to place, which says where it is stored.
	// The result must hold whatever Open needs to find the key.
	Seal(plain, place []byte) ([]byte, error)
	// Open reverses Seal. It fails if sealed was changed, or place differs.
	Open(sealed, place []byte) ([]byte, error)
}

// ErrKey means that data is encrypted with a key that was not given.
var ErrKey = errors.New("missing encryption key")

const keyBytes = 32

type keyID [4]byte

type keyring struct {
	writing keyID
	keys    map[keyID]cipher.AEAD
}

// AESGCM returns an AES-256-GCM cipher. Each key is 32 random bytes. The first
// seals and all of them open, so a key is rotated by putting a new one in front.
// Nonces are random: rotate a key before it has sealed 2^32 records.
func AESGCM(keys ...[]byte) (Cipher, error) {
	if len(keys) == 0 {
		return nil, errors.New("crypt: give at least one key")
	}
	ring := &keyring{writing: idOf(keys[0]), keys: map[keyID]cipher.AEAD{}}
	for i, key := range keys {
		if len(key) != keyBytes {
			return nil, fmt.Errorf("crypt: key %d has %d bytes; AES-256 needs %d", i+1, len(key), keyBytes)
		}
		block, err := aes.NewCipher(key)
		if err != nil {
			return nil, fmt.Errorf("crypt: key %d: %w", i+1, err)
		}
		ring.keys[idOf(key)], err = cipher.NewGCMWithRandomNonce(block)
		if err != nil {
			return nil, fmt.Errorf("crypt: key %d: %w", i+1, err)
		}
	}
	return ring, nil
}

func idOf(key []byte) keyID {
	sum := sha256.Sum256(slices.Concat([]byte("heddle key id\x00"), key))
	return keyID(sum[:])
}

func (r *keyring) Seal(plain, place []byte) ([]byte, error) {
	aead := r.keys[r.writing]
	out := append(make([]byte, 0, len(r.writing)+len(plain)+aead.Overhead()), r.writing[:]...)
	return aead.Seal(out, nil, plain, place), nil
}

func (r *keyring) Open(sealed, place []byte) ([]byte, error) {
	if len(sealed) < len(keyID{}) {
		return nil, errors.New("the encrypted data is cut short")
	}
	id := keyID(sealed)
	aead, ok := r.keys[id]
	if !ok {
		return nil, fmt.Errorf("%w: the data was sealed with key %x, which is not among those given; add that key", ErrKey, id)
	}
	plain, err := aead.Open(nil, nil, sealed[len(id):], place)
	if err != nil {
		return nil, errors.New("the encrypted data was changed, or moved here from another place")
	}
	return plain, nil
}
