// Code generated in the shape of applyconfiguration-gen. DO NOT EDIT.

package generated

type WidgetApplyConfiguration struct {
	Name   *string                         `json:"-"`
	Status *WidgetStatusApplyConfiguration `json:"status,omitempty"`
}

func Widget(name string) *WidgetApplyConfiguration { return &WidgetApplyConfiguration{Name: &name} }

func (b *WidgetApplyConfiguration) WithStatus(value *WidgetStatusApplyConfiguration) *WidgetApplyConfiguration {
	b.Status = value
	return b
}

type WidgetStatusApplyConfiguration struct {
	Phase *string `json:"phase,omitempty"`
}

func WidgetStatus() *WidgetStatusApplyConfiguration { return &WidgetStatusApplyConfiguration{} }

func (b *WidgetStatusApplyConfiguration) WithPhase(value string) *WidgetStatusApplyConfiguration {
	b.Phase = &value
	return b
}
