package catalog

import (
	"go/types"
	"slices"
	"strings"
)

// metadata lists the fields that metav1.Object reads and sets through accessors.
var metadata = []string{
	"Name", "Namespace", "GenerateName", "UID", "ResourceVersion", "Generation", "CreationTimestamp", "DeletionTimestamp",
	"Labels", "Annotations", "Finalizers", "OwnerReferences", "ManagedFields",
}

// accessor recognises the methods that every API object has.
func accessor(fn Func) (Effect, bool) {
	if fn.Receiver == nil {
		return Effect{}, false
	}
	params := fn.Sig.Params().Len()
	switch {
	case params == 0 && (fn.Name == "DeepCopy" || fn.Name == "DeepCopyObject"):
		return Effect{Role: Copy}, true
	case params == 1 && fn.Name == "DeepCopyInto":
		return Effect{Role: CopyInto}, true
	case len(fn.Name) < 4 || !slices.Contains(metadata, fn.Name[3:]):
		return Effect{}, false
	}
	op := Effect{Path: Meta + "." + fn.Name[3:]}
	switch {
	case fn.Recv == "ObjectMeta":
		op.Path = "." + fn.Name[3:]
	case !types.IsInterface(fn.Receiver) && fn.Recv != "Unstructured", method(fn.Receiver, "GetNamespace") == nil &&
		method(fn.Receiver, "GetAnnotations") == nil,
		strings.HasPrefix(fn.Pkg, "k8s.io/apiserver"):
		return Effect{}, false
	}
	switch {
	case params == 0 && strings.HasPrefix(fn.Name, "Get"):
		op.Role = Get
	case params == 1 && strings.HasPrefix(fn.Name, "Set"):
		op.Role = Set
	}
	return op, op.Role != Unknown
}

// typedVerbs describes the methods of generated and dynamic clients.
var typedVerbs = map[string]Effect{
	"Create":                    {Role: Write, Verb: Create},
	"Update":                    {Role: Write, Verb: Update, Traits: Conflicts},
	"UpdateStatus":              {Role: Write, Verb: Update, Endpoint: Status, Traits: Conflicts},
	"UpdateScale":               {Role: Write, Verb: Update, Endpoint: Other, Traits: Conflicts},
	"UpdateEphemeralContainers": {Role: Write, Verb: Update, Endpoint: Other, Traits: Conflicts},
	"UpdateResize":              {Role: Write, Verb: Update, Endpoint: Other, Traits: Conflicts},
	"UpdateDynamic":             {Role: Write, Verb: Update, Endpoint: Other, Traits: Conflicts},
	"UpdateApproval":            {Role: Write, Verb: Update, Endpoint: Other, Traits: Conflicts},
	"Finalize":                  {Role: Write, Verb: Update, Endpoint: Other, Traits: Conflicts},
	"Patch":                     {Role: Write, Verb: Patch},
	"PatchStatus":               {Role: Write, Verb: Patch, Endpoint: Status},
	"Apply":                     {Role: Write, Verb: Apply},
	"ApplyStatus":               {Role: Write, Verb: Apply, Endpoint: Status},
	"ApplyScale":                {Role: Write, Verb: Apply, Endpoint: Other},
	"Delete":                    {Role: Write, Verb: Delete},
	"DeleteWithResult":          {Role: Write, Verb: Delete},
	"DeleteCollection":          {Role: Write, Verb: Delete},
	"Bind":                      {Role: Write, Verb: Create, Endpoint: Other},
	"Evict":                     {Role: Write, Verb: Delete},
	"EvictV1":                   {Role: Write, Verb: Delete},
	"EvictV1beta1":              {Role: Write, Verb: Delete},
	"CreateWithEventNamespace":  {Role: Write, Verb: Create},
	"UpdateWithEventNamespace":  {Role: Write, Verb: Update, Traits: Conflicts},
	"PatchWithEventNamespace":   {Role: Write, Verb: Patch},

	"CreateWithEventNamespaceWithContext": {Role: Write, Verb: Create},
	"UpdateWithEventNamespaceWithContext": {Role: Write, Verb: Update, Traits: Conflicts},
	"PatchWithEventNamespaceWithContext":  {Role: Write, Verb: Patch},

	"Get":      {Role: Read},
	"GetScale": {Role: Read},
	"List":     {Role: Read, Verb: List},
}

// byShape recognises what projects generate or declare for themselves.
func byShape(fn Func) Effect {
	results := fn.Sig.Results()
	var stub Trait
	if fn.Stubs {
		stub = Stub
	}
	if strings.EqualFold(fn.Name, "RetryOnConflict") {
		return Effect{Role: Retry, Traits: OnConflict | Weak | stub}
	}
	if fn.Receiver == nil {
		switch {
		case strings.HasSuffix(fn.Pkg, "/fake") && strings.HasPrefix(fn.Name, "New"):
			return Effect{Role: FakeClient}
		case results.Len() == 1 && TypeName(results.At(0).Type()) == fn.Pkg+"."+fn.Name+applyConfig: // its generated constructor
			return Effect{Role: Pure}
		case hasPrefix(fn.Name, "SetObjectDefaults_", "SetDefaults_"):
			return Effect{Role: Defaults}
		case strings.HasPrefix(fn.Name, "Register") && strings.HasSuffix(fn.Name, "Handler") && strings.Contains(fn.Pkg, "/generated/controllers/"):
			return Effect{Role: Register, Traits: Primary}
		}
		return Effect{}
	}
	switch {
	case strings.HasSuffix(fn.Recv, applyConfig) && strings.HasPrefix(fn.Name, "With"):
		return Effect{Role: Builder, Path: "." + strings.TrimPrefix(fn.Name, "With")}
	case fn.Name == "Informer" && results.Len() == 1 && strings.HasPrefix(TypeName(results.At(0).Type()), clientGo+"tools/cache."):
		return Effect{Role: Informer, Kind: InformerKind(fn.Receiver)}
	case fn.Name == "Now" && results.Len() == 1 && Short(TypeName(results.At(0).Type())) == "Time":
		return Effect{Role: Clock}
	case fn.Name == "Status" && results.Len() == 1 && fn.Sig.Params().Len() == 0 && method(results.At(0).Type(), "Update") != nil:
		return Effect{Role: SubResource, Endpoint: Status, Traits: stub}
	case strings.Contains(fn.Recv, "xpectation") || strings.Contains(fn.Name, "Expectation"):
		return Effect{Role: Expect}
	case hasPrefix(fn.Name, "AddEventHandler") && types.IsInterface(fn.Receiver):
		return Effect{Role: OnEvent}
	case (fn.Name == "OnChange" || fn.Name == "OnRemove") && method(fn.Receiver, "Enqueue") != nil:
		return Effect{Role: Register, Traits: Primary}
	case hasPrefix(fn.Name, "Enqueue", "Requeue", "AddRateLimited", "AddAfter") && types.IsInterface(fn.Receiver):
		return Effect{Role: Requeue, Traits: Weak}
	case results.Len() == 0 || TypeName(results.At(results.Len()-1).Type()) != "error":
		return Effect{}
	}
	for _, shape := range []func(Func) Effect{runtimeClient, lister, typedClient, stubClient} {
		if op := shape(fn); op.Role != Unknown {
			return op
		}
	}
	return Effect{}
}

// runtimeClient recognises a narrow interface over controller-runtime's client by its options.
func runtimeClient(fn Func) Effect {
	params := fn.Sig.Params()
	if !fn.Sig.Variadic() {
		if fn.Name == "Get" && params.Len() == 3 && Short(TypeName(params.At(1).Type())) == "NamespacedName" && isObject(params.At(2).Type()) {
			return Effect{Role: Read, Traits: MaybeCached}
		}
		return Effect{}
	}
	options, ok := params.At(params.Len() - 1).Type().(*types.Slice)
	if !ok {
		return Effect{}
	}
	option, ok := strings.CutPrefix(TypeName(options.Elem()), crClient+".")
	if !ok {
		return Effect{}
	}
	fn.Recv = "Client"
	if rest, ok := strings.CutPrefix(option, "SubResource"); ok {
		fn.Recv, option = "SubResourceWriter", rest
	}
	if !strings.HasPrefix(option, fn.Name+"Option") {
		return Effect{}
	}
	op, _ := lookup(crClient, fn)
	return op
}

// lister recognises generated listers, and a project's interfaces that copy one's method set.
func lister(fn Func) Effect {
	list := method(fn.Receiver, "List")
	if list == nil || list.Params().Len() == 0 || list.Results().Len() != 2 || KindIn(fn.Sig.Results().At(0).Type()) == "" ||
		TypeName(list.Params().At(list.Params().Len()-1).Type()) != machinery+"labels.Selector" {
		return Effect{}
	}
	traits := Cached | Shared
	if !strings.HasSuffix(fn.Recv, "Lister") { // it may copy
		traits |= Weak
	}
	switch fn.Name {
	case "Get":
		return Effect{Role: Read, Traits: traits}
	case "List", "GetByIndex":
		return Effect{Role: Read, Verb: List, Traits: traits}
	}
	return Effect{}
}

func typedClient(fn Func) Effect {
	op, ok := typedVerbs[fn.Name]
	if !ok {
		return Effect{}
	}
	if method(fn.Receiver, "UpdateStatus") != nil && KindOf(fn.Sig.Results().At(0).Type()) != "" {
		op.Traits |= HasStatus
	}
	whole := false // the receiver is a complete generated client
	if watch := result(fn.Receiver, "Watch"); watch != nil {
		whole = TypeName(watch) == machinery+"watch.Interface"
	}
	if get := result(fn.Receiver, "Get"); get != nil && (op.Verb == Delete || op.Endpoint == Other) {
		op.Kind = KindOf(get)
	}
	if op.Role == Read && !takesOptions(fn) { // a project's wrapper, which may ask a lister
		op.Traits |= Weak
	}
	if whole || hasPrefix(fn.Pkg, clientGo+"kubernetes/typed/", clientGo+"dynamic", clientGo+"gentype") {
		return op
	}
	params, results := fn.Sig.Params(), fn.Sig.Results()
	if op.Verb != Delete && (results.Len() != 2 || !isObject(results.At(0).Type())) {
		return Effect{}
	}
	for p := range params.Variables() {
		if isOptions(p.Type()) || TypeName(p.Type()) == machinery+"types.PatchType" {
			return op
		}
	}
	// Before contexts, Update(obj) had no options to go by.
	if op.Verb != Delete && params.Len() == 1 && types.Identical(params.At(0).Type(), results.At(0).Type()) &&
		field(params.At(0).Type(), "ObjectMeta") != nil {
		op.Traits |= Weak
		return op
	}
	return Effect{}
}

func takesOptions(fn Func) bool {
	return slices.ContainsFunc(slices.Collect(fn.Sig.Params().Variables()), func(p *types.Var) bool { return isOptions(p.Type()) })
}

// stubClient recognises the home-made clients on which people try an analyzer.
func stubClient(fn Func) Effect {
	if !fn.Stubs {
		return Effect{}
	}
	op := typedVerbs[fn.Name]
	takesObject, takesValue := false, false
	for p := range fn.Sig.Params().Variables() {
		_, basic := p.Type().Underlying().(*types.Basic)
		takesValue = takesValue || !basic && TypeName(p.Type()) != "context.Context"
		takesObject = takesObject || isObject(p.Type())
	}
	status := result(fn.Receiver, "Status")
	paired := status != nil && method(status, "Update") != nil || strings.Contains(strings.ToLower(fn.Recv), "status")
	switch {
	case fn.Name == "Get" && (takesObject || isObject(fn.Sig.Results().At(0).Type()) || takesValue && method(fn.Receiver, "Update") != nil || paired):
		op.Traits |= Stub
		return op
	case !takesValue || fn.Name != "Update" && fn.Name != "UpdateStatus" && fn.Name != "Patch":
		return Effect{}
	case !takesObject && (status == nil || !paired):
		op.Traits |= Tentative
	}
	if fn.Sig.Results().Len() == 1 {
		op.Traits |= Refreshes
	}
	op.Traits |= Stub
	return op
}
