// Package cluster starts a real kube-apiserver and etcd for a test, on loopback.
package cluster

import (
	"os"
	"os/exec"
	"path/filepath"
	"sync"
	"testing"
	"time"

	"github.com/go-logr/logr"
	corev1 "k8s.io/api/core/v1"
	apiextensionsv1 "k8s.io/apiextensions-api/pkg/apis/apiextensions/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/rest"
	"k8s.io/klog/v2"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/envtest"
	"sigs.k8s.io/controller-runtime/pkg/log"
)

// Patience bounds every wait. Only a failure waits this long.
const Patience = 5 * time.Minute

const howToInstall = `KUBEBUILDER_ASSETS must name a folder with etcd, kube-apiserver and kube-controller-manager. To get one:

	micromamba create -y -p bin/kubernetes -c conda-forge kubernetes-server=1.34 etcd
	export KUBEBUILDER_ASSETS="$PWD/bin/kubernetes/bin"
`

var assets = os.Getenv("KUBEBUILDER_ASSETS")

func init() {
	log.SetLogger(logr.Discard())
	klog.SetLogger(logr.Discard())
}

// Options says what a cluster has beyond the defaults.
type Options struct {
	Kinds []*apiextensionsv1.CustomResourceDefinition
	Flags map[string]string // of the kube-apiserver, such as audit-log-path and audit-policy-file

	Prepare func(*envtest.Environment) // is called before the start, unless it is nil
}

// Cluster is an API server of the test's own, and an administrator's client for it.
type Cluster struct {
	client.Client
	Config *rest.Config

	env     *envtest.Environment
	signing sync.Mutex
}

// Start starts a cluster, which the end of the test stops.
func Start(t testing.TB, options Options) *Cluster {
	t.Helper()
	for _, name := range []string{"etcd", "kube-apiserver", "kube-controller-manager"} {
		if _, err := exec.LookPath(filepath.Join(assets, name)); err != nil || assets == "" {
			t.Fatalf("%s is missing. %s", name, howToInstall)
		}
	}
	env := &envtest.Environment{
		UseExistingCluster:       new(false),
		ControlPlaneStartTimeout: Patience,
		ControlPlaneStopTimeout:  Patience,
		CRDInstallOptions:        envtest.CRDInstallOptions{CRDs: options.Kinds, MaxTime: Patience},
	}
	flags := env.ControlPlane.GetAPIServer().Configure().
		Set("advertise-address", "127.0.0.1").
		Set("endpoint-reconciler-type", "none").
		Set("service-cluster-ip-range", "127.1.0.0/24").
		Disable("disable-admission-plugins") // envtest leaves out one that real clusters have
	for name, value := range options.Flags {
		flags.Set(name, value)
	}
	if options.Prepare != nil {
		options.Prepare(env)
	}
	config, err := env.Start()
	Must(t, err)
	t.Cleanup(func() { Must(t, env.Stop()) })
	config.QPS = -1
	c, err := client.New(config, client.Options{})
	Must(t, err)
	// No Pod is admitted without its account. The namespace may take a moment to appear.
	Eventually(t, func() error {
		return c.Create(t.Context(), &corev1.ServiceAccount{
			ObjectMeta:       metav1.ObjectMeta{Namespace: metav1.NamespaceDefault, Name: "default"},
			ImagePullSecrets: []corev1.LocalObjectReference{{Name: "registry"}},
		})
	})
	return &Cluster{Client: c, Config: config, env: env}
}

// User returns the configuration of a new administrator, whose name is also its user agent.
func (c *Cluster) User(t testing.TB, name string) *rest.Config {
	c.signing.Lock()
	defer c.signing.Unlock()
	user, err := c.env.AddUser(envtest.User{Name: name, Groups: []string{"system:masters"}}, &rest.Config{UserAgent: name, QPS: -1})
	Must(t, err)
	return user.Config()
}

// StartControllers runs some of kube-controller-manager's controllers until the test ends. They listen on no port.
func (c *Cluster) StartControllers(t testing.TB, names string, flags ...string) {
	kubeconfig := filepath.Join(t.TempDir(), "kubeconfig")
	Must(t, os.WriteFile(kubeconfig, c.env.KubeConfig, 0o600))
	cmd := exec.CommandContext(t.Context(), filepath.Join(assets, "kube-controller-manager"), append(flags,
		"--kubeconfig="+kubeconfig, "--secure-port=0", "--leader-elect=false", "--controllers="+names,
		"--service-account-private-key-file="+filepath.Join(c.env.ControlPlane.APIServer.CertDir, "sa-signer.key"),
		"--flex-volume-plugin-dir="+t.TempDir())...)
	cmd.Stderr = t.Output()
	Must(t, cmd.Start())
	t.Cleanup(func() { _ = cmd.Wait() }) // the end of the test kills it
}

// Eventually repeats a step until it succeeds.
func Eventually(t testing.TB, step func() error) {
	t.Helper()
	err := step()
	for deadline := time.Now().Add(Patience); err != nil && time.Now().Before(deadline); err = step() {
		time.Sleep(100 * time.Millisecond)
	}
	Must(t, err)
}

// Must ends the test on an error.
func Must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
