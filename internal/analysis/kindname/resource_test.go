package kindname

import (
	"slices"
	"testing"
)

func TestPlural(t *testing.T) {
	for kind, want := range map[string]string{
		"Pod": "pods", "Ingress": "ingresses", "Endpoints": "endpoints", "NetworkPolicy": "networkpolicies", "Gateway": "gateways",
		"Prometheus": "prometheuses", "DNS": "dnses", "Sandbox": "sandboxes",
	} {
		if got := Plural(kind); got != want {
			t.Errorf("%s: got %s, want %s", kind, got, want)
		}
	}
}

func TestIsSpelt(t *testing.T) {
	for name, want := range map[string]bool{
		"networkpolicies": true, "NetworkPolicy": true, "netpol": true, "own": true, "networkpolicies.networking.k8s.io": true,
		"networkpolicy.networking": true, "networkpolicies.v1.networking.k8s.io": true,
		"": false, "policy": false, "networkpolicies.crd.projectcalico.org": false, "networkpolicies.net": false, "deploy": false,
	} {
		if (Resource{"networking.k8s.io", "networkpolicies"}).IsSpelt(name, "k8s.io/api/networking/v1.NetworkPolicy", []string{"own"}) != want {
			t.Errorf("%q: want %t", name, want)
		}
	}
}

func TestCommon(t *testing.T) {
	for name, want := range map[string][]Resource{"Secret": {{"", "secrets"}}, "deploy": {{"apps", "deployments"}}, "jobs.x.org": nil, "widgets": nil} {
		if got := Common(name); !slices.Equal(got, want) {
			t.Errorf("%s: got %v, want %v", name, got, want)
		}
	}
}
