// Package v1 defines the Website kind.
package v1

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"sigs.k8s.io/controller-runtime/pkg/scheme"
)

// AddToScheme registers the kinds of the group web.example.com.
var AddToScheme = (&scheme.Builder{GroupVersion: schema.GroupVersion{Group: "web.example.com", Version: "v1"}}).
	Register(&Website{}, &WebsiteList{}).AddToScheme

// Website is a page, kept in a ConfigMap and served by the Deployment of the same name.
//
// +kubebuilder:object:root=true
// +kubebuilder:subresource:status
type Website struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	Spec   WebsiteSpec   `json:"spec,omitempty"`
	Status WebsiteStatus `json:"status,omitempty"`
}

// WebsiteSpec is what the user asks for.
type WebsiteSpec struct {
	Page string `json:"page"`
}

// WebsiteStatus is what the controllers report.
type WebsiteStatus struct {
	Published     bool  `json:"published,omitempty"`
	ReadyReplicas int32 `json:"readyReplicas,omitempty"`
}

// WebsiteList is a list of Websites.
//
// +kubebuilder:object:root=true
type WebsiteList struct {
	metav1.TypeMeta `json:",inline"`
	metav1.ListMeta `json:"metadata,omitempty"`

	Items []Website `json:"items"`
}
