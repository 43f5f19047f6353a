shared-kinds: [Widget]
