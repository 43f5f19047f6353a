package generated

// The Go types of the values that programs write.
const (
	textType = "string"
	listType = "[]string"
	timeType = "*metav1.Time"
	specType = "appsv1.DeploymentSpec"
)

// place is a field that a program sets. In its code, @ stands for the part of the object that holds the field.
type place struct {
	Kind, Part, PartType string
	Type                 string
	Get, Set             string   // Set stores the variable value
	Mark                 string   // a text of the object, in which a guard can keep a record
	Path, MarkPath       []string // to the field and to that text, in JSON
}

var markAnnotation = []string{"metadata", "annotations", "mark"}

var places = map[string]place{
	"message": inStatus(textType, "@.Message", "@.Message = value", "message"),
	"members": inStatus(listType, "@.Members", "@.Members = value", "members"),
	"entry":   inStatus(textType, `@.Settings["value"]`, `@.Settings["value"] = value`, "settings"),
	"time":    inStatus(timeType, "@.LastSync", "@.LastSync = value", "lastSync"),
	"condition": inStatus(textType, `meta.FindStatusCondition(@.Conditions, "Ready").Message`,
		`meta.SetStatusCondition(&@.Conditions, metav1.Condition{Type: "Ready", Status: metav1.ConditionTrue, Reason: "Checked", Message: value})`,
		"conditions"),
	"annotation": {
		"Widget", "Annotations", "map[string]string", textType, `@["value"]`, `@["value"] = value`,
		`Annotations["mark"]`, []string{"metadata", "annotations", "value"}, markAnnotation,
	},
	"image": {
		"Widget", "Spec", "v1.WidgetSpec", textType, "@.Image", "@.Image = value",
		`Annotations["mark"]`, []string{"spec", "image"}, markAnnotation,
	},
	"data": {
		"ConfigMap", "Data", "map[string]string", textType, `@["value"]`, `@["value"] = value`,
		`Data["mark"]`, []string{"data", "value"}, []string{"data", "mark"},
	},
	"template": inDeployment(textType, `@.Template.Annotations["value"]`, `@.Template.Annotations["value"] = value`),
	"spec":     inDeployment(specType, "@", "@ = value"),
}

func inStatus(typ, get, set, field string) place {
	return place{"Widget", "Status", "v1.WidgetStatus", typ, get, set, "Status.Phase", []string{"status", field}, []string{"status", "phase"}}
}

func inDeployment(typ, get, set string) place {
	path := []string{"spec", "template", "metadata", "annotations", "value"}
	return place{"Deployment", "Spec", specType, typ, get, set, `Annotations["mark"]`, path, markAnnotation}
}

func (p Program) place() place { return places[p.choice("place")] }

// markPath returns where the program keeps a record for its guard, or nil.
func (p Program) markPath() []string {
	if p.is("guard", "done", "generation") {
		return p.place().MarkPath
	}
	return nil
}

// GoType returns the type of the objects that have the place.
func (at place) GoType() string {
	return map[string]string{"Widget": "v1.", "ConfigMap": "corev1.", "Deployment": "appsv1."}[at.Kind] + at.Kind
}
