// Package audit holds "conflictlint audit" against logs that a real kube-apiserver writes.
package audit
