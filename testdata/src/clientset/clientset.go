// Package clientset has a typed client and a lister for Widgets, shaped as the code generators shape them.
package clientset

import (
	"context"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/watch"
	"k8s.io/client-go/gentype"
	"k8s.io/client-go/rest"

	v1 "example.com/fixtures/api/v1"
)

type Interface interface {
	Widgets(namespace string) WidgetInterface
}

type WidgetInterface interface {
	Create(ctx context.Context, widget *v1.Widget, opts metav1.CreateOptions) (*v1.Widget, error)
	Update(ctx context.Context, widget *v1.Widget, opts metav1.UpdateOptions) (*v1.Widget, error)
	UpdateStatus(ctx context.Context, widget *v1.Widget, opts metav1.UpdateOptions) (*v1.Widget, error)
	Delete(ctx context.Context, name string, opts metav1.DeleteOptions) error
	DeleteCollection(ctx context.Context, opts metav1.DeleteOptions, listOpts metav1.ListOptions) error
	Get(ctx context.Context, name string, opts metav1.GetOptions) (*v1.Widget, error)
	List(ctx context.Context, opts metav1.ListOptions) (*v1.WidgetList, error)
	Watch(ctx context.Context, opts metav1.ListOptions) (watch.Interface, error)
	Patch(ctx context.Context, name string, pt types.PatchType, data []byte, opts metav1.PatchOptions, subresources ...string) (*v1.Widget, error)
}

type Clientset struct {
	rest  rest.Interface
	codec runtime.ParameterCodec
}

func New(c rest.Interface, codec runtime.ParameterCodec) *Clientset { return &Clientset{c, codec} }

type widgets struct {
	*gentype.ClientWithList[*v1.Widget, *v1.WidgetList]
}

func (c *Clientset) Widgets(namespace string) WidgetInterface {
	return &widgets{gentype.NewClientWithList("widgets", c.rest, c.codec, namespace,
		func() *v1.Widget { return &v1.Widget{} },
		func() *v1.WidgetList { return &v1.WidgetList{} })}
}
