package fakes

import (
	"testing"

	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	kubefake "k8s.io/client-go/kubernetes/fake"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/client/fake"

	v1 "example.com/fixtures/api/v1"
)

// Right: controller-runtime's fake client has no other writer.
func TestFake(t *testing.T) {
	w := &v1.Widget{ObjectMeta: metav1.ObjectMeta{Name: "main"}}
	c := fake.NewClientBuilder().WithObjects(w).Build()
	Expect(c.Get(t.Context(), client.ObjectKeyFromObject(w), w)).To(Succeed())
	w.Spec.Size = 3
	Expect(c.Update(t.Context(), w)).To(Succeed())
}

// Right: nor has client-go's.
func TestFakeClientset(t *testing.T) {
	cm := &corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Namespace: "default", Name: "main"}}
	cs := kubefake.NewClientset(cm)
	if _, err := cs.CoreV1().ConfigMaps("default").Update(t.Context(), cm, metav1.UpdateOptions{}); err != nil {
		t.Fatal(err)
	}
}
