package server

import (
	"encoding/json"
	"os"
	"path/filepath"
	"reflect"
	"testing"

	"k8s.io/apimachinery/pkg/runtime/serializer"
	"k8s.io/client-go/kubernetes/scheme"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/yaml"
)

// sample is an object that leaves out all that it may.
type sample struct {
	kind    string // as the catalogue spells it
	sent    client.Object
	stored  client.Object     // the reply to its creation
	changes []json.RawMessage // merge patches, each of one field that may change
}

// createSamples creates the objects of the files that match a pattern.
func (c *cluster) createSamples(t *testing.T, pattern string) []sample {
	files, err := filepath.Glob(pattern)
	must(t, err)
	decoder := serializer.NewCodecFactory(scheme.Scheme, serializer.EnableStrict).UniversalDeserializer()
	var samples []sample
	for _, file := range files {
		text, err := os.ReadFile(file)
		must(t, err)
		var entries []struct {
			Object  json.RawMessage
			Changes []json.RawMessage
		}
		must(t, yaml.UnmarshalStrict(text, &entries))
		for _, entry := range entries {
			decoded, _, err := decoder.Decode(entry.Object, nil, nil)
			must(t, err)
			sent := decoded.(client.Object)
			namespaced, err := c.IsObjectNamespaced(sent)
			must(t, err)
			if namespaced && sent.GetNamespace() == "" {
				sent.SetNamespace(namespace)
			}
			s := sample{kindOf(reflect.TypeOf(sent).Elem()), sent, clone(sent), entry.Changes}
			if err := c.Create(t.Context(), s.stored); err != nil {
				t.Errorf("%s: %v", file, err)
				continue
			}
			samples = append(samples, s)
		}
	}
	return samples
}

// live reads a sample's object as it is now.
func (c *cluster) live(t *testing.T, s sample) client.Object {
	object := reflect.New(reflect.TypeOf(s.sent).Elem()).Interface().(client.Object)
	must(t, c.Get(t.Context(), client.ObjectKeyFromObject(s.sent), object))
	return object
}

func kindOf(t reflect.Type) string { return t.PkgPath() + "." + t.Name() }

func clone(object client.Object) client.Object { return object.DeepCopyObject().(client.Object) }

func byKind(samples []sample) map[string][]sample {
	kinds := map[string][]sample{}
	for _, s := range samples {
		kinds[s.kind] = append(kinds[s.kind], s)
	}
	return kinds
}
