"""First step: Tiled's files become XML trees and plain values."""
