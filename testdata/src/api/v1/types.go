// Package v1 holds the custom kinds that the fixtures share.
package v1

import metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

// Widget is the kind that most fixtures reconcile.
//
// +kubebuilder:object:root=true
// +kubebuilder:subresource:status
type Widget struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	Spec   WidgetSpec   `json:"spec,omitempty"`
	Status WidgetStatus `json:"status,omitempty"`
}

type WidgetSpec struct {
	Size     int32             `json:"size,omitempty"`
	Image    string            `json:"image,omitempty"`
	Paused   bool              `json:"paused,omitempty"`
	Replicas *int32            `json:"replicas,omitempty"`
	Targets  []string          `json:"targets,omitempty"`
	Settings map[string]string `json:"settings,omitempty"`
}

type WidgetStatus struct {
	Phase              string             `json:"phase,omitempty"`
	Message            string             `json:"message,omitempty"`
	Ready              bool               `json:"ready,omitempty"`
	Size               int32              `json:"size,omitempty"`
	Count              int64              `json:"count,omitempty"`
	Hash               string             `json:"hash,omitempty"`
	ObservedGeneration int64              `json:"observedGeneration,omitempty"`
	LastSync           *metav1.Time       `json:"lastSync,omitempty"`
	Members            []string           `json:"members,omitempty"`
	Settings           map[string]string  `json:"settings,omitempty"`
	Conditions         []metav1.Condition `json:"conditions,omitempty"`
}

// +kubebuilder:object:root=true
type WidgetList struct {
	metav1.TypeMeta `json:",inline"`
	metav1.ListMeta `json:"metadata,omitempty"`

	Items []Widget `json:"items"`
}

// Gadget has a status, but no status subresource. No fixture may write to one.
//
// +kubebuilder:object:root=true
type Gadget struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	Spec   WidgetSpec   `json:"spec,omitempty"`
	Status WidgetStatus `json:"status,omitempty"`
}

// Gizmo has a status subresource, of which its marker is the only evidence.
//
// +kubebuilder:object:root=true
// +kubebuilder:subresource:status
type Gizmo struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	Spec   WidgetSpec   `json:"spec,omitempty"`
	Status WidgetStatus `json:"status,omitempty"`
}
