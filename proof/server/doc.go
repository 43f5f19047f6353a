// Package server holds the catalogue's tables of kinds against a real kube-apiserver. Run it with `make proof`.
package server
