package catalog

import (
	"slices"
	"strings"
)

var (
	slicesRows = []row{
		{"Sort SortFunc SortStableFunc Sorted SortedFunc SortedStableFunc", Effect{Role: Sort}},
		{"Equal EqualFunc Compare", Effect{Role: Compare}},
		{"Clone", Effect{Role: Clone}},
		{"Delete* Compact* Reverse Insert Replace", Effect{Role: Pure, Traits: Fills}}, // they work in place
		{"Contains* Index* Max* Min*", Effect{Role: Measure}},
		{"*", Effect{Role: Pure}},
	}
	mapsRows = []row{
		{"Keys Values All", Effect{Role: MapOrder}},
		{"Equal EqualFunc", Effect{Role: Compare, Traits: AsSet}},
		{"Clone", Effect{Role: Clone}},
		{"Copy Insert DeleteFunc", Effect{Role: Merge}},
		{"*", Effect{Role: Measure}},
	}
	codecRows = []row{{"Unmarshal* *.Decode", Effect{Role: Decode}}, {"*.Encode", Effect{Role: Feed}}, {"NewEncoder", Effect{Role: Identity}}, {"*", Effect{Role: Pure}}}
	uuidRows  = []row{{"NewSHA1 NewMD5 NewV3 NewV5 NewHash", Effect{Role: Pure}}, {"New*", Effect{Role: Random}}, {"* *.*", Effect{Role: Pure}}}
	errorRows = []row{
		{"New", Effect{Role: NewError}},
		{"Errorf Newf", Effect{Role: Errorf}},
		{"Is As AsType", Effect{Role: ErrorTest}},
		{"Join Unwrap Cause Wrap* With*", Effect{Role: Wrap}},
	}
	assertRows = []row{{"Eventually* Assertions.Eventually*", Effect{Role: Retry, Traits: Asserts}}, {"NoError* Nil* Assertions.NoError* Assertions.Nil*", Effect{Role: Assert}}, {"* *.*", Effect{Role: Unknown}}}
	gomegaRows = []row{
		{"Eventually* *.Eventually*", Effect{Role: Retry, Traits: Asserts}},
		{"Expect* Ω *.Expect* *.Ω", Effect{Role: Assert, Traits: Matches}},
		{"*Assertion.* Succeed HaveOccurred BeNil Not", Effect{Role: Pure}},
	}
	// The Errorf of these takes %w for no verb.
	flatErrorRows = append([]row{{"Errorf", Effect{Role: NewError}}}, errorRows...)
)

// general describes common helpers that never import Kubernetes.
var general = map[string][]row{
	"gopkg.in/yaml.v2":                   codecRows,
	"gopkg.in/yaml.v3":                   codecRows,
	"go.yaml.in/yaml":                    codecRows,
	"github.com/ghodss/yaml":             codecRows,
	"sigs.k8s.io/yaml":                   codecRows,
	machinery + "util/json":              codecRows,
	"github.com/pkg/errors":              flatErrorRows,
	"github.com/cockroachdb/errors":      errorRows,
	"emperror.dev/errors":                flatErrorRows,
	"golang.org/x/xerrors":               errorRows,
	"go.uber.org/multierr":               {{"Append Combine", Effect{Role: Wrap}}},
	"github.com/hashicorp/go-multierror": {{"Append Error.ErrorOrNil Prefix Flatten", Effect{Role: Wrap}}, {"Group.Go", Effect{Role: Spawn}}},
	"github.com/cenkalti/backoff":        {{"Retry RetryWithData RetryNotify*", Effect{Role: Retry, Func: 1}}, {"Permanent", Effect{Role: Terminal}}, {"LastError", Effect{Role: Wrap}}},
	"github.com/avast/retry-go":          {{"Do DoWithData Retrier.Do RetrierWithData.Do", Effect{Role: Retry}}, {"Unrecoverable", Effect{Role: Terminal}}},
	"github.com/sethvargo/go-retry":      {{"Do DoValue Constant Exponential Fibonacci", Effect{Role: Retry}}, {"RetryableError", Effect{Role: Wrap}}},
	"golang.org/x/sync/errgroup":         {{"Group.Go Group.TryGo", Effect{Role: Spawn}}},
	"golang.org/x/exp/maps":              mapsRows,
	"golang.org/x/exp/slices":            slicesRows,
	"github.com/google/uuid":             uuidRows,
	"github.com/pborman/uuid":            uuidRows,
	"github.com/satori/go.uuid":          uuidRows,
	"github.com/gofrs/uuid":              uuidRows,
	"github.com/google/go-cmp/cmp":       {{"Equal Diff", Effect{Role: Compare}}},
	"github.com/samber/lo": {
		{"Keys Values Entries ToPairs MapToSlice", Effect{Role: MapOrder}},
		{"ToPtr", Effect{Role: Pointer}},
		{"Must*", Effect{Role: Assert, Traits: Fatal}},
		{"Map Filter* FlatMap Flatten Uniq* Reject Compact FromPtr* Ternary", Effect{Role: Pure}},
		{"Contains* Count* Some* Every* SliceToMap KeyBy Associate Assign", Effect{Role: Measure}},
	},
	"github.com/onsi/gomega":              gomegaRows,
	"github.com/onsi/gomega/types":        gomegaRows,
	"github.com/onsi/gomega/internal":     gomegaRows,
	"github.com/onsi/ginkgo":              {{"Fail Skip", Effect{Role: Exit}}},
	"github.com/stretchr/testify/assert":  assertRows,
	"github.com/stretchr/testify/require": assertRows,
}

// loggers lists the packages whose calls only record something. Their Fatal, Exit and Panic functions do not return.
var loggers = []string{
	"k8s.io/klog", "github.com/golang/glog", "github.com/go-logr/logr", "github.com/sirupsen/logrus", "go.uber.org/zap",
	"github.com/go-kit/log", "github.com/go-kit/kit/log", "github.com/rs/zerolog", "github.com/prometheus/client_golang",
	"go.opentelemetry.io/otel", "go.opencensus.io", "k8s.io/component-base/metrics", "knative.dev/pkg/logging",
	clientGo + "tools/record", clientGo + "tools/events", runtimeGo + "/pkg/log", runtimeGo + "/pkg/recorder", libraryGo + "operator/events",
	"github.com/crossplane/crossplane-runtime/pkg/logging", "github.com/crossplane/crossplane-runtime/pkg/event",
}

// pure lists the other packages whose calls change nothing.
var pure = []string{
	"k8s.io/api", machinery + "types", machinery + "labels", machinery + "fields", machinery + "api/resource", machinery + "runtime/schema",
	machinery + "util/intstr", machinery + "util/validation", machinery + "util/strategicpatch", machinery + "util/diff",
	clientGo + "applyconfigurations", clientGo + "kubernetes", clientGo + "dynamic", clientGo + "listers", clientGo + "informers", clientGo + "tools/reference",
	"k8s.io/utils/ptr", "k8s.io/utils/strings", "github.com/evanphx/json-patch", "github.com/google/go-cmp", "github.com/blang/semver",
	"github.com/mitchellh/hashstructure", "github.com/davecgh/go-spew", "google.golang.org/protobuf/types/known/structpb",
}

// testLibraries lists the packages whose use makes a declaration test code.
var testLibraries = []string{ginkgo, "github.com/onsi/gomega"}

// IsTestLibrary reports whether using the package makes a declaration test code.
func IsTestLibrary(path string) bool { return Under(path, testLibraries) }

// IsClientLibrary reports whether the package is part of a Kubernetes client.
func IsClientLibrary(path string) bool {
	return Under(path, []string{"k8s.io/client-go", "k8s.io/apiserver", "github.com/openshift/client-go", runtimeGo, "knative.dev/pkg"})
}

// ExpectsSuccess reports whether a Gomega assertion and its matcher ask for no error.
func ExpectsSuccess(assertion, matcher string) bool {
	if strings.Contains(assertion, "Not") {
		return matcher == "HaveOccurred"
	}
	return matcher == "Succeed" || matcher == "BeNil" || matcher == "Not"
}

// IsTestHandle reports whether a name in package testing is a type that only a running test can supply.
func IsTestHandle(name string) bool {
	return slices.Contains([]string{"T", "TB", "B", "PB", "F", "M"}, name)
}
